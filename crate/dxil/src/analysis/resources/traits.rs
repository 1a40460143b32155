//! What a resource's declaration says that its handle's type does not.

use bitflags::bitflags;
use ir::{Body, InstId, Module, TypeId};
use source::{Code, Result, fail};

use crate::{ComponentType, ResourceClass, ResourceKind, ResourceProperties};

bitflags! {
    /// The `i32` that a call which makes a handle may take after the index. Handles that differ only
    /// in these can be held in one variable, so they are no part of the type.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Traits: u32 {
        const GLOBALLY_COHERENT = 1;
        /// It has a counter, whether or not the shader uses it.
        const COUNTER = 2;
        const UNORM = 4;
        const SNORM = 8;
    }
}

impl Traits {
    /// Reads them from a call that makes a handle, whose index is the argument numbered `index`.
    pub fn read(module: &Module, body: &Body, call: InstId, index: usize) -> Result<Traits> {
        let mut rest = body.call_args(call)[index + 1..].iter();
        let Some(&bits) = rest.find(|&&arg| body.type_of(module, arg) == TypeId::I32) else {
            return Ok(Traits::empty());
        };
        match module
            .as_int(bits)
            .and_then(|bits| Traits::from_bits(bits as u32))
        {
            Some(traits) => Ok(traits),
            None => fail(
                Code::Resource,
                body[call].span,
                "a handle's traits must be a constant below 16",
            ),
        }
    }

    /// Adds to `properties` those of the traits that such a resource can have.
    pub fn apply(self, properties: &mut ResourceProperties) {
        use ComponentType::{F16, F32, SNormF16, SNormF32, UNormF16, UNormF32};
        if properties.class == ResourceClass::Uav {
            let can_count = properties.kind == ResourceKind::StructuredBuffer;
            properties.is_globally_coherent |= self.contains(Traits::GLOBALLY_COHERENT);
            properties.has_counter |= can_count && self.contains(Traits::COUNTER);
        }
        properties.component_type = match properties.component_type {
            F16 if self.contains(Traits::UNORM) => UNormF16,
            F32 if self.contains(Traits::UNORM) => UNormF32,
            F16 if self.contains(Traits::SNORM) => SNormF16,
            F32 if self.contains(Traits::SNORM) => SNormF32,
            other => other,
        };
    }
}

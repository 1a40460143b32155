//! Makes the handles of bound resources and of a heap's elements.

use dxil::analysis::intrinsics::Intrinsic;
use dxil::analysis::resources::Traits;
use ir::{ConstId, IntPredicate, TypeId, Value};
use source::{Code, Result};

use super::bindings::Contents;
use super::generator::Generator;
use super::place::{Place, Space, Storage};
use crate::types::numeric::Norm;
use crate::types::object::{Access, ObjectKind};
use crate::types::table::{Object, Type};

/// The most resources among constants that a computed index may choose from.
const CHOICES: u32 = 256;

impl Generator<'_, '_> {
    /// The handle at `index` of one of the unit's bindings.
    pub fn bound_handle(&mut self, number: u32, index: Value) -> Result<Value> {
        let binding = &self.unit.bindings.all[number as usize];
        let count = binding.size;
        match self.as_constant(index) {
            _ if binding.embedded.is_none() => return Ok(self.range_handle(number, index)),
            Some(index) if index < count => return Ok(self.element_handle(number, index)),
            Some(_) => {
                return self.refuse(
                    Code::Resource,
                    "this index lies outside the array of resources",
                );
            }
            None if (1..=CHOICES).contains(&count) => {}
            None => {
                let message = format!(
                    "a computed index can choose among at most {CHOICES} resources in a struct or a \
                     constant buffer; declare the array outside it"
                );
                return self.refuse(Code::Limit, message);
            }
        }
        // The choice folds away if inlining or unrolling makes the index a constant.
        let mut chosen = self.element_handle(number, 0);
        for element in 1..count {
            let handle = self.element_handle(number, element);
            let is_chosen = self
                .builder
                .icmp_int(IntPredicate::Eq, index, element.into());
            chosen = self.builder.select(is_chosen, handle, chosen);
        }
        Ok(chosen)
    }

    fn element_handle(&mut self, number: u32, index: u32) -> Value {
        let element = self.unit.bindings.element(number, index);
        let zero = self.builder.i32(0);
        self.range_handle(element, zero)
    }

    /// The struct `ty` that a `ConstantBuffer` or a `TextureBuffer` holds.
    #[inline(never)]
    pub fn contents(&mut self, buffer: &Place, ty: Type) -> Result<Place> {
        let handle = self.load(buffer)?;
        let pointer = self.intrinsic(Intrinsic::GetBasePointer, TypeId::PTR, &[handle]);
        match buffer.storage {
            _ if !self.types.holds_objects(ty) => Ok(Place::memory(ty, pointer, Space::ConstantBuffer)),
            // The bindings of its resources follow its own.
            Storage::Uniform { binding, index, .. } => {
                let (pointer, binding) = (Some(pointer), binding + 1);
                Ok(Place::new(ty, Storage::Uniform { pointer, binding, index }))
            }
            _ => self.refuse(
                Code::Resource,
                "a constant buffer that holds resources cannot be copied; copy the struct that it holds",
            ),
        }
    }

    /// The handle at `index` of a binding that is one range of registers.
    pub fn range_handle(&mut self, number: u32, index: Value) -> Value {
        let name = self.binding_name(number);
        let binding = &self.unit.bindings.all[number as usize];
        let (space, size, contents) = (binding.space.unwrap_or(0), binding.size, binding.contents);
        let (intrinsic, first, second) = match binding.register {
            Some(register) => (Intrinsic::HandleFromBinding, space, register),
            None => (Intrinsic::HandleFromImplicitBinding, binding.order, space),
        };
        let (ty, traits) = match contents {
            Contents::Object(object) => (self.handle_type(object), self.traits(object)),
            Contents::Constants(_, kind, size) => {
                (self.constant_buffer_type(kind, size), Traits::empty())
            }
        };
        let [first, second, size, traits] =
            [first, second, size, traits.bits()].map(|number| self.builder.i32(number));
        self.intrinsic(intrinsic, ty, &[first, second, size, index, traits, name])
    }

    fn binding_name(&mut self, number: u32) -> Value {
        let binding = &self.unit.bindings.all[number as usize];
        let global = match binding.name_global {
            Some(known) => known,
            None => {
                let module = &mut *self.builder.module;
                let label = format!("{}.name", binding.name);
                let bytes: Vec<ConstId> = binding
                    .name
                    .bytes()
                    .chain([0])
                    .map(|byte| module.const_bits(TypeId::I8, byte.into()))
                    .collect();
                let ty = module.types.array(TypeId::I8, bytes.len() as u64);
                let text = module.const_aggregate(ty, &bytes);
                let global = self.add_global(&label, text, Space::Constant);
                *self.unit.bindings.all[number as usize]
                    .name_global
                    .insert(global)
            }
        };
        self.builder.module.global_address(global).into()
    }

    /// The handle of type `ty` for an index into a descriptor heap.
    #[inline(never)]
    pub fn heap_handle(&mut self, index: Value, ty: Type) -> Result<Value> {
        let Some(object) = self.types.as_object(ty) else {
            return self.refuse(Code::Type, "a descriptor can only become a resource");
        };
        let handle = self.handle_type(object);
        let traits = self.builder.i32(self.traits(object).bits());
        Ok(self.intrinsic(Intrinsic::HandleFromHeap, handle, &[index, traits]))
    }

    /// What a resource's declaration says that its handle's type does not.
    fn traits(&self, object: Object) -> Traits {
        let mut traits = match object.element.numeric().map(|numeric| numeric.norm) {
            Some(Norm::Unsigned) => Traits::UNORM,
            Some(Norm::Signed) => Traits::SNORM,
            _ => Traits::empty(),
        };
        traits.set(Traits::GLOBALLY_COHERENT, object.is_globally_coherent);
        traits.set(
            Traits::COUNTER,
            matches!(
                object.kind,
                ObjectKind::Resource(_, Access::Append | Access::Consume)
            ),
        );
        traits
    }
}

//! A resource as finished DXIL records it.

use ir::{CastOp, ConstId, ConstKind, GlobalId, Module, Op, TypeId};
use source::Span;

use crate::ResourceProperties;

/// One record of `!dx.resources`.
#[derive(Clone)]
pub struct Resource {
    pub id: u32,
    /// A global in a library, perhaps under a bitcast; elsewhere `undef` of a pointer to the
    /// resource's struct.
    pub symbol: ConstId,
    pub name: String,
    pub space: u32,
    /// `u32::MAX` in a library that leaves the binding to the linker.
    pub lower_bound: u32,
    /// [`Resource::UNBOUNDED`], or the number of registers.
    pub range_size: u32,
    /// When read, the component count comes from the symbol's type.
    pub properties: ResourceProperties,
    pub has_64_bit_atomics: bool,
    pub span: Span,
}

impl Resource {
    pub const UNBOUNDED: u32 = u32::MAX;
    /// The register or the space of a library's resource that leaves them to the linker.
    pub const UNASSIGNED: u32 = u32::MAX;

    /// The last register; `u32::MAX` if unbounded. It wraps as in DXC, whose parts hold the wrapped
    /// number.
    pub fn upper_bound(&self) -> u32 {
        match self.range_size {
            Resource::UNBOUNDED => u32::MAX,
            size => self.lower_bound.wrapping_add(size).wrapping_sub(1),
        }
    }

    /// The global that stands for it in a library.
    pub fn global(&self, module: &Module) -> Option<GlobalId> {
        match &module.constants[self.symbol].kind {
            ConstKind::Expr {
                op: Op::Cast(CastOp::Bitcast),
                operands,
                ..
            } => module.as_global(*operands.first()?),
            _ => module.as_global(self.symbol),
        }
    }

    /// What the symbol points to: the resource's struct, or an array of them.
    pub fn declared_type(&self, module: &Module) -> Option<TypeId> {
        let pointee = module.types.pointee(module.constants[self.symbol].ty);
        pointee.or_else(|| Some(module.globals[self.global(module)?].ty))
    }

    /// The first field of its struct, which for a typed resource is the type of an element.
    pub fn element_type(&self, module: &Module) -> Option<TypeId> {
        let record = module.types.innermost_element(self.declared_type(module)?);
        module.types.fields(record).first().copied()
    }
}

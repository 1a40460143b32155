//! A resource that has a binding, and the type of the symbol that stands for it in metadata.

use ir::{Module, TypeId, Types};
use rustc_hash::FxHashSet;
use source::Span;

use super::handle_type::HandleType;
use crate::{Resource, ResourceKind, ResourceProperties};

/// A resource, or an array of them, in a range of registers.
#[derive(Clone)]
pub struct BoundResource {
    pub name: String,
    pub space: u32,
    pub lower_bound: u32,
    /// [`Resource::UNBOUNDED`], or the number of registers.
    pub range_size: u32,
    /// What its type says, and what its uses show: a counter, a comparison sampler.
    pub properties: ResourceProperties,
    pub handle_type: TypeId,
    pub has_64_bit_atomics: bool,
    /// Where its counter is first incremented, and first decremented.
    pub counter: [Option<Span>; 2],
    /// The first call that makes its handle.
    pub span: Span,
}

impl BoundResource {
    /// The type of its symbol: a struct of its element, in an array if it has more than one
    /// register.
    pub fn symbol_type(&self, module: &mut Module) -> TypeId {
        let Ok(handle) = HandleType::of(module, self.handle_type, self.span) else {
            return TypeId::I32;
        };
        let field = symbol_field(module, &handle);
        let name = match handle.properties.kind {
            ResourceKind::CBuffer if self.name.is_empty() => "CBuffer".into(),
            ResourceKind::CBuffer => format!("CBuffer.{}", self.name),
            ResourceKind::TBuffer => format!("TBuffer.{}", self.name),
            _ => handle.name(module),
        };
        let element = wrapper_struct(module, &name, field);
        match self.range_size {
            1 => element,
            Resource::UNBOUNDED => module.types.array(element, 0),
            length => module.types.array(element, length.into()),
        }
    }
}

/// The only field of a symbol's struct. Words stand in for contents that DXIL cannot spell.
fn symbol_field(module: &mut Module, handle: &HandleType) -> TypeId {
    let size = match handle.properties.kind {
        kind if kind.is_typed() => return handle.contents,
        ResourceKind::StructuredBuffer => handle.properties.stride,
        kind if kind.has_rows() => handle.properties.size,
        _ => return TypeId::I32,
    };
    let types = &mut module.types;
    if types.size(handle.contents) == u64::from(size)
        && holds_only_numbers(types, handle.contents, &mut FxHashSet::default())
    {
        return handle.contents;
    }
    types.array(TypeId::I32, size.div_ceil(4).into())
}

/// The struct `name` of one field. It gets a suffix if a different struct is spelled alike.
fn wrapper_struct(module: &mut Module, name: &str, field: TypeId) -> TypeId {
    let mut symbol = module.symbols.intern(name);
    if let Some(other) = module.types.find_struct(symbol)
        && module.types.fields(other) != [field]
    {
        // The field's id would not do, since text does not keep it.
        let suffix = module.type_text(field);
        symbol = module.symbols.intern(format!("{name}.{suffix}"));
    }
    let known = module.types.find_struct(symbol);
    known.unwrap_or_else(|| module.types.define_struct(symbol, &[field], false))
}

fn holds_only_numbers(types: &Types, ty: TypeId, seen: &mut FxHashSet<TypeId>) -> bool {
    if !seen.insert(ty) {
        return true;
    }
    match types.member_count(ty) {
        Some(_) => types
            .children(ty)
            .all(|member| holds_only_numbers(types, member, seen)),
        None => matches!(types.scalar_bits(ty), Some(16 | 32 | 64)),
    }
}

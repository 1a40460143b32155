//! A resource that has a binding, and the type of the symbol that stands for it in metadata.

use ir::{GlobalId, Module, TypeId};
use source::Span;

use super::handle_type::HandleType;
use crate::{ResourceKind, ResourceProperties};

/// A resource, or an array of them, in a range of registers.
#[derive(Clone)]
pub struct BoundResource {
    pub name: String,
    /// The global that holds the name in the first call that makes its handle.
    pub name_global: Option<GlobalId>,
    pub space: u32,
    pub lower_bound: u32,
    /// [`crate::Resource::UNBOUNDED`], or the number of registers.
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
    /// The name of its symbol's struct, as LLVM has it.
    pub fn struct_name(&self, module: &Module, handle: &HandleType) -> String {
        match handle.properties.kind {
            ResourceKind::CBuffer if self.name.is_empty() => "CBuffer".into(),
            ResourceKind::CBuffer => format!("CBuffer.{}", self.name),
            ResourceKind::TBuffer => format!("TBuffer.{}", self.name),
            _ => handle.name(module),
        }
    }

    /// The struct of its symbol where no members are known. It holds a texel, or words that stand
    /// in for a buffer's contents, since reflection takes a stride from the size of this struct.
    pub fn plain_struct(&self, module: &mut Module, handle: &HandleType) -> TypeId {
        let properties = handle.properties;
        let types = &mut module.types;
        let field = match properties.kind {
            kind if kind.is_typed() => handle.contents,
            kind if kind.has_rows() => types.array(TypeId::I32, properties.size.div_ceil(4).into()),
            ResourceKind::StructuredBuffer if properties.stride.is_multiple_of(4) => {
                types.array(TypeId::I32, (properties.stride / 4).into())
            }
            ResourceKind::StructuredBuffer => {
                types.array(TypeId::I16, properties.stride.div_ceil(2).into())
            }
            _ => TypeId::I32,
        };
        let name = self.struct_name(module, handle);
        wrapper_struct(module, &name, field)
    }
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

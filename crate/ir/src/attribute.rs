//! Attributes, kept by their spelling so that those of any release pass through.

use crate::ids::{AttrListId, AttrSetId, Symbol, TypeId};

pub const FUNCTION_SLOT: usize = 0;
pub const RETURN_SLOT: usize = 1;
pub const FIRST_PARAMETER_SLOT: usize = 2;

impl AttrSetId {
    pub const EMPTY: AttrSetId = AttrSetId::new(0);
}

impl AttrListId {
    pub const EMPTY: AttrListId = AttrListId::new(0);
}

impl Default for AttrListId {
    fn default() -> AttrListId {
        AttrListId::EMPTY
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attribute {
    pub key: Symbol,
    pub value: AttributeValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttributeValue {
    /// `nounwind`
    None,
    /// `align 4`, `dereferenceable(16)`
    Int(u64),
    /// `byval(%T)`
    Type(TypeId),
    /// What stands between the brackets of `memory(argmem: read)` and the like.
    Text(Symbol),
    /// `"key"` or `"key"="value"`
    String(Option<Symbol>),
}

//! What the verifier remembers, so that it checks each shared thing once.

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::ids::{ConstId, MdId, TypeId};
use crate::module::Module;

pub struct Verifier<'a> {
    pub module: &'a Module,
    /// The size of each type that has passed.
    pub type_sizes: SecondaryMap<TypeId, Option<Size>>,
    /// The size of each constant that has passed.
    pub constant_sizes: SecondaryMap<ConstId, Option<Size>>,
    pub reached_metadata: EntitySet<MdId>,
    /// The reached metadata whose operands are still to be checked.
    pub pending_metadata: Vec<MdId>,
}

/// How large a type or constant is as a tree. Shared parts can make that vast in a tiny file.
#[derive(Clone, Copy)]
pub struct Size {
    pub nodes: u32,
    pub depth: u32,
}

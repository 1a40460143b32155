//! An entry whose signatures are being made.

use dxil::Stage;
use ir::FuncId;

use super::access::Access;
use super::direction::{ByDirection, Direction};
use super::semantics::Slot;

pub struct Shader<'a> {
    pub function: FuncId,
    pub name: String,
    pub stage: Stage,
    pub accesses: Vec<Access>,
    /// What the accesses show of each element. Empty if the module records the signatures.
    pub slots: ByDirection<Vec<Slot>>,
    /// What the options say of each slot.
    pub items: ByDirection<Vec<&'a str>>,
}

impl Shader<'_> {
    /// Whether the options have an item for each slot.
    pub fn has_semantics(&self, direction: Direction) -> bool {
        self.items[direction].len() == self.slots[direction].len()
    }
}

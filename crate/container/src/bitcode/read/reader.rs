//! The state of the reader.

use std::collections::VecDeque;

use ir::{
    AttrListId, AttrSetId, BlockId, Body, ConstId, FuncId, GlobalId, InstId, MdId, Module,
    SecondaryMap, Symbol, TypeId, Value,
};
use rustc_hash::FxHashMap;
use source::Result;

use super::budget::{Extent, TextBudget};
use crate::bitcode::stream::{Record, StreamReader};

/// The attributes of one function, result or parameter.
#[derive(Clone, Copy)]
pub struct AttributeGroup {
    /// Its place in a list, as the IR numbers it.
    pub slot: usize,
    pub set: AttrSetId,
    /// About how many bytes of text it is.
    pub bytes: u64,
}

#[derive(Clone, Copy)]
pub struct AttributeList {
    pub id: AttrListId,
    /// About how many bytes of text it is.
    pub bytes: u64,
}

/// What a metadata number stands for.
#[derive(Clone, Copy)]
pub enum MetadataSlot {
    Shared(MdId),
    /// A value of the function, which only a debug intrinsic can take. It may be yet to come.
    Local {
        ty: TypeId,
        number: u32,
    },
    /// A debug node that only other languages have. It reads as null.
    Foreign,
}

pub struct Reader<'a> {
    pub stream: StreamReader<'a>,
    pub module: Module,

    // The tables by the numbers that records use.
    pub types: Vec<TypeId>,
    pub values: Vec<Value>,
    pub attribute_groups: FxHashMap<u64, AttributeGroup>,
    pub attribute_lists: Vec<AttributeList>,
    pub metadata: Vec<MetadataSlot>,
    pub attachment_kinds: FxHashMap<u64, Symbol>,
    pub sections: Vec<Symbol>,

    /// The functions whose bodies are yet to come, in order.
    pub awaiting_body: VecDeque<FuncId>,
    /// Globals with the value numbers of their initializers.
    pub awaiting_initializer: Vec<(GlobalId, u64)>,

    pub type_extents: SecondaryMap<TypeId, Extent>,
    pub constant_extents: SecondaryMap<ConstId, Extent>,
    pub budget: TextBudget,
}

/// A body while it is read.
#[derive(Default)]
pub struct Locals {
    pub body: Body,
    pub blocks: Vec<BlockId>,
    /// How many blocks have had their terminator.
    pub finished_blocks: usize,
    /// The operands of the instruction being read.
    pub operands: Vec<Value>,
    /// By value number, the placeholder of each result that is used before it is defined.
    pub forward_references: FxHashMap<u32, InstId>,
    pub instructions: Vec<InstId>,
    /// The last `!DILocation`, which a record can repeat.
    pub location: Option<MdId>,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], base: usize) -> Reader<'a> {
        let mut module = Module::default();
        module.has_typed_pointers = true;
        Reader {
            stream: StreamReader::new(bytes, base),
            module,
            types: Vec::new(),
            values: Vec::new(),
            attribute_groups: FxHashMap::default(),
            attribute_lists: vec![AttributeList {
                id: AttrListId::EMPTY,
                bytes: 0,
            }],
            metadata: Vec::new(),
            attachment_kinds: FxHashMap::default(),
            sections: Vec::new(),
            awaiting_body: VecDeque::new(),
            awaiting_initializer: Vec::new(),
            type_extents: SecondaryMap::new(),
            constant_extents: SecondaryMap::new(),
            budget: TextBudget::default(),
        }
    }

    /// Checks the limits on the module's tables, after `record` has added to them.
    pub fn check_counts(&self, record: &Record) -> Result<()> {
        self.module
            .check_counts()
            .map_err(|error| error.at_byte(record.offset).into())
    }

    /// Counts one use of a name or string against the budget.
    pub fn charge_symbol(&mut self, record: &Record, symbol: Symbol) -> Result<()> {
        let bytes = self.module.symbols.bytes(symbol).len();
        self.budget.charge(record, bytes as u64)
    }
}

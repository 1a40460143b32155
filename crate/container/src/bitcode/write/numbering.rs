//! The numbers by which records name types, attributes, metadata and values.

use ir::{
    AttrListId, AttrSetId, BlockId, Body, ConstId, FuncId, GlobalId, InstId, MdId, SecondaryMap,
    Symbol, TypeId,
};
use rustc_hash::FxHashMap;

/// How far the numbering of a constant or of metadata has come.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Numbering {
    #[default]
    Unvisited,
    /// It has been met, and has no number yet.
    Visited,
    Numbered(u32),
}

impl Numbering {
    pub fn number(self) -> Option<u32> {
        match self {
            Numbering::Numbered(number) => Some(number),
            Numbering::Unvisited | Numbering::Visited => None,
        }
    }
}

/// A step of a walk that numbers operands before their users.
pub enum Visit<Id> {
    BeforeOperands(Id),
    AfterOperands(Id),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TypeEntry {
    /// Spelled out, since the type of a global's address may not be among the module's types.
    Pointer {
        pointee: TypeId,
        space: u32,
    },
    Other(TypeId),
}

#[derive(Default)]
pub struct TypeNumbers {
    pub by_id: SecondaryMap<TypeId, Option<u32>>,
    by_entry: FxHashMap<TypeEntry, u32>,
    /// In the order of their numbers.
    pub entries: Vec<TypeEntry>,
}

impl TypeNumbers {
    /// The number of `entry`, which is added if it is new.
    pub fn intern(&mut self, entry: TypeEntry) -> u32 {
        *self.by_entry.entry(entry).or_insert_with(|| {
            self.entries.push(entry);
            self.entries.len() as u32 - 1
        })
    }
}

/// Groups and lists count from 1, and 0 stands for an empty one.
#[derive(Default)]
pub struct AttributeNumbers {
    pub lists: SecondaryMap<AttrListId, Option<u64>>,
    /// By a set and its slot as bitcode numbers it.
    pub groups: FxHashMap<(AttrSetId, u32), u64>,
    pub list_records: Vec<Vec<u64>>,
    pub group_records: Vec<Vec<u64>>,
}

/// What makes two pieces of metadata equal.
#[derive(PartialEq, Eq, Hash)]
pub enum MetadataContent {
    Constant(ConstId),
    /// The numbers of the operands.
    Node(Vec<Option<u32>>),
}

#[derive(Default)]
pub struct MetadataNumbers {
    /// The address of a removed global or function stays `Visited`, and is written as null.
    pub by_id: SecondaryMap<MdId, Numbering>,
    pub by_content: FxHashMap<MetadataContent, u32>,
    /// In the order of their numbers.
    pub entries: Vec<MdId>,
    /// The number of each kind of attachment.
    pub kinds: SecondaryMap<Symbol, Option<u32>>,
    /// The kinds that follow the fixed ones.
    pub custom_kinds: Vec<Symbol>,
}

/// Globals, functions, constants, arguments and results share one sequence of numbers.
#[derive(Default)]
pub struct ValueNumbers {
    /// How many values precede the record that is being written.
    pub count: u32,
    pub globals: SecondaryMap<GlobalId, Option<u32>>,
    pub functions: SecondaryMap<FuncId, Option<u32>>,
    pub constants: SecondaryMap<ConstId, Numbering>,
}

impl ValueNumbers {
    pub fn allocate(&mut self) -> u32 {
        self.count += 1;
        self.count - 1
    }

    /// The number of a constant. It lacks one only after a fault, which discards the output.
    pub fn of_constant(&self, constant: ConstId) -> u64 {
        self.constants[constant].number().unwrap_or(0).into()
    }
}

/// The numbers of what belongs to one function.
pub struct Locals<'a> {
    pub body: &'a Body,
    pub first_arg: u32,
    /// The `i32 1` that an alloca without a count takes.
    pub one: Option<u32>,
    pub results: SecondaryMap<InstId, Option<u32>>,
    pub blocks: SecondaryMap<BlockId, Option<u32>>,
}

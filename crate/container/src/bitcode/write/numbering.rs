//! The numbers by which records name types, attributes, metadata and values.

use ir::{
    AttrListId, AttrSetId, BlockId, Body, ConstId, FuncId, GlobalId, InstId, MdId, SecondaryMap,
    Symbol, TypeId, Value,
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
    String(Symbol),
    /// The code and the operands of its record.
    Debug(u32, Vec<u64>),
}

/// What a record of the module's metadata block holds. Debug information has strings and constants
/// that are no metadata of the module.
#[derive(Clone, Copy)]
pub enum MetadataEntry {
    String(Symbol),
    Constant(ConstId),
    Node(MdId),
}

#[derive(Default)]
pub struct MetadataNumbers {
    /// The address of a removed global or function stays `Visited`, and is written as null.
    pub by_id: SecondaryMap<MdId, Numbering>,
    pub by_content: FxHashMap<MetadataContent, u32>,
    /// In the order of their numbers.
    pub entries: Vec<MetadataEntry>,
    /// The number of each kind of attachment.
    pub kinds: SecondaryMap<Symbol, Option<u32>>,
    /// The kinds that follow the fixed ones.
    pub custom_kinds: Vec<Symbol>,
}

impl MetadataNumbers {
    pub fn number(&self, id: MdId) -> Option<u32> {
        self.by_id[id].number()
    }

    /// The operand for metadata that may be null. It counts from 1.
    pub fn nullable(&self, id: Option<MdId>) -> u64 {
        let number = id.and_then(|id| self.number(id));
        number.map_or(0, |number| u64::from(number) + 1)
    }

    /// The number of `entry`, which is added unless one has the same `content`.
    pub fn add(&mut self, entry: MetadataEntry, content: Option<MetadataContent>) -> u32 {
        let next = self.entries.len() as u32;
        let number = content.map_or(next, |it| *self.by_content.entry(it).or_insert(next));
        if number == next {
            self.entries.push(entry);
        }
        number
    }

    pub fn add_string(&mut self, text: Symbol) -> u32 {
        let content = MetadataContent::String(text);
        self.add(MetadataEntry::String(text), Some(content))
    }

    pub fn add_constant(&mut self, constant: ConstId) -> u32 {
        let content = MetadataContent::Constant(constant);
        self.add(MetadataEntry::Constant(constant), Some(content))
    }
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
    /// The metadata number of each value that a debug intrinsic takes.
    pub wrapped: FxHashMap<Value, u32>,
}

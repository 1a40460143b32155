//! One SSA IR for modern LLVM and for finished DXIL. It knows nothing of DXIL's operations.
//!
//! A [`Module`] owns everything that is shared, interned so that equality is a comparison of ids.
//! Each defined function has a [`Body`] of instructions with use lists. A [`Builder`] borrows both
//! to insert instructions.

mod attribute;
mod blocks;
mod body;
mod budget;
mod builder;
pub mod cfg;
mod compaction;
mod constant;
mod counts;
mod data_layout;
pub mod debug;
mod edits;
mod flags;
mod ids;
mod instruction;
mod interner;
mod item;
mod keyword;
mod layout;
mod metadata;
mod module;
mod module_attributes;
mod module_constants;
mod module_metadata;
mod opcodes;
mod precise;
pub mod spelling;
mod symbol;
pub mod text;
mod types;
mod uses;
mod value;
mod verify;
mod walks;

/// The side tables for this crate's ids.
pub use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};

pub use attribute::{Attribute, AttributeValue, FIRST_PARAMETER_SLOT, FUNCTION_SLOT, RETURN_SLOT};
pub use body::{Arg, Block, Body, Inst, Position};
pub use budget::Budget;
pub use builder::Builder;
pub use constant::{ConstKind, Constant, low_bits, sign_extend};
pub use counts::{check_count, too_many};
pub use flags::Flags;
pub use ids::{
    ArgId, AttachmentsId, AttrListId, AttrSetId, BlockId, CallSiteId, ConstId, FuncId, GlobalId,
    InstId, MdId, Slot, Symbol, TypeId,
};
pub use instruction::{Align, Atomic, CallSite, Op};
pub use item::{Function, Global, Header, Item};
pub use keyword::{
    AtomicOp, BinaryOp, CastOp, DebugRecordKind, FloatPredicate, IntPredicate, Linkage, Ordering,
    TailCall, UnnamedAddr, Visibility,
};
pub use metadata::{MdField, Metadata, MetadataTable, NamedMetadata};
pub use module::{Module, Revision};
pub use opcodes::Opcodes;
pub use symbol::{Name, Symbols};
pub use types::{MOST_ADDRESS_SPACE, Type, Types};
pub use uses::Use;
pub use value::{Value, ValueKind, Values};
pub use verify::verify;

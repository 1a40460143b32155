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
mod edits;
mod flags;
mod ids;
mod instruction;
mod interner;
mod keyword;
mod layout;
mod metadata;
mod module;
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

pub use attribute::*;
pub use body::*;
pub use budget::Budget;
pub use builder::Builder;
pub use constant::*;
pub use counts::{check_count, too_many};
pub use flags::Flags;
pub use ids::*;
pub use instruction::*;
pub use keyword::*;
pub use metadata::*;
pub use module::*;
pub use opcodes::Opcodes;
pub use symbol::*;
pub use types::*;
pub use uses::Use;
pub use value::*;
pub use verify::{gep_target, verify};

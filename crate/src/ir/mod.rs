//! One SSA IR for modern LLVM and for finished DXIL. It knows nothing of DXIL's operations or metadata.
//!
//! A [`Module`] owns everything that is shared, interned so that equality is a comparison of ids. Each defined
//! function has a [`Body`] of instructions with use lists. A [`Builder`] borrows both to insert instructions.

#[macro_use]
mod arena;
mod attribute;
mod blocks;
mod body;
mod builder;
pub mod cfg;
mod constant;
mod counts;
mod edits;
mod growth;
mod hash_index;
mod instruction;
mod keyword;
mod layout;
mod marks;
mod metadata;
mod module;
pub mod spelling;
mod symbol;
mod types;
mod uses;
mod value;
mod verify;
mod walks;

pub use arena::{Arena, Id};
pub use attribute::*;
pub use body::*;
pub use builder::*;
pub use constant::*;
pub use counts::{check_count, too_many};
pub use hash_index::HashIndex;
pub use instruction::*;
pub use keyword::*;
pub use marks::Marks;
pub use metadata::*;
pub use module::*;
pub use symbol::*;
pub use types::*;
pub use uses::Use;
pub use value::*;
pub use verify::{gep_target, verify};

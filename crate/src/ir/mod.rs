//! One SSA IR for modern LLVM and for finished DXIL. It knows nothing of DXIL's operations or metadata.
//!
//! A [`Module`] owns everything that is shared, interned so that equality is a comparison of ids. Each defined
//! function has a [`Body`] of instructions with use lists. A [`Builder`] borrows both to insert instructions.

#[macro_use]
mod arena;
mod attribute;
mod body;
mod builder;
pub mod cfg;
mod constant;
mod instruction;
mod keyword;
mod layout;
mod metadata;
mod module;
pub mod spelling;
mod symbol;
mod types;
mod uses;
mod value;
mod verify;

pub use arena::{Arena, HashIndex, Id};
pub use attribute::*;
pub use body::*;
pub use builder::*;
pub use constant::*;
pub use instruction::*;
pub use keyword::*;
pub use metadata::*;
pub use module::*;
pub use symbol::*;
pub use types::*;
pub use uses::Use;
pub use value::*;
pub use verify::{gep_target, verify};

//! Writes a module as LLVM does, or as LLVM 3.7 does if it has typed pointers.

mod constants;
mod instructions;
mod items;
mod metadata;
mod module;
mod names;
mod state;

pub use module::{listing, print, print_commented, print_insts};
pub use state::Comments;

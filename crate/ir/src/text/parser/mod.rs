//! Reads LLVM text: that of LLVM 19 to 24, and LLVM 3.7's with typed pointers as DXC prints it.
//!
//! A first scan finds where each top-level entity starts. Types, attribute groups and the headers
//! of globals and functions are then read before anything that may name them, so only local values
//! and metadata need forward references.

mod attributes;
mod body;
mod calls;
mod constants;
mod cursor;
mod instructions;
mod items;
mod memory;
mod metadata;
mod module;
mod names;
mod outline;
mod state;
mod types;
mod words;

pub use module::{parse, parse_with};

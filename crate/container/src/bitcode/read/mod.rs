//! Reads LLVM 3.7 bitcode, as DXC, LLVM's DirectX back end and our writer make it.
//!
//! Debug information is left spelled out. The spans of the module that results are byte offsets in
//! the file.

mod attributes;
mod budget;
mod constants;
mod debug;
mod function;
mod instruction;
mod metadata;
mod module;
mod operands;
mod reader;
mod symbols;
mod types;

pub use module::read;

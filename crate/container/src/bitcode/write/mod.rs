//! Writes a module with typed pointers as LLVM 3.7 bitcode, in the order that DXC does.
//!
//! Types, constants, attributes and metadata are numbered when they are first met, so only what is
//! reachable is written and the bytes do not depend on the module's history. Local names are left
//! out, as DXC leaves them out.

mod abbreviations;
mod attributes;
mod check;
mod constants;
mod debug;
mod function;
mod instruction;
mod metadata;
mod module;
mod numbering;
mod types;
mod view;
mod writer;

pub use module::{write, write_view};
pub use view::View;

//! The STAT part: a copy of the program's metadata that keeps the names, the annotations and the
//! counts that the DXIL part goes without.

mod counters;
mod import;
mod masks;
mod read;
mod records;
mod usage;
mod write;

pub use read::{Layouts, layouts};
pub use usage::mark_used_variables;
pub use write::{reflection_bitcode, stripped_metadata};

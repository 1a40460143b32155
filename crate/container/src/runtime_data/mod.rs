//! RDAT: what the runtime needs to link a library. It lists resources, functions, subobjects and
//! nodes.

mod nodes;
mod read;
mod references;
mod stages;
mod subobjects;
mod tables;
mod write;

pub use read::{LibraryFunction, describe, read_functions};
pub use subobjects::Subobject;
pub use write::{StageTables, write};

//! The parts that hold debug information, ILDB and ILDN, and the PDB file that takes it out of a
//! container.

mod parts;
mod pdb;
mod same_program;

pub use parts::{add_parts, debug_name, hash_with_source, set_debug_name};
pub use pdb::write_pdb;

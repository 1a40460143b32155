//! The DXContainer: its frame, its digest, and one file for each part, written and read.
//!
//! Every part but the bitcode and the root signature is built from the module's `!dx.*` metadata.

pub mod bitcode;
pub mod debug;
pub mod validate;

mod bytes;
mod describe;
mod digest;
mod fields;
mod frame;
mod other_parts;
mod part_rules;
mod pipeline_state;
mod program_part;
mod read;
mod record_order;
mod reflection;
mod resource_order;
mod runtime_data;
mod signature;
mod strip;
mod write;

pub use bytes::{Region, hex};
pub use describe::describe_part;
pub use digest::{DIGEST, digest, md5, sign};
pub use fields::{PartField, list, numbers, range};
pub use frame::{
    Container, DEBUG_DXIL, DEBUG_NAME, DXIL, FEATURES, FourCc, HASH, INPUT_SIGNATURE, MAGIC,
    OUTPUT_SIGNATURE, PATCH_SIGNATURE, PIPELINE_STATE, REFLECTION, ROOT_SIGNATURE, RUNTIME_DATA,
    assemble,
};
pub use other_parts::OtherPart;
pub use program_part::ProgramPart;
pub use read::read_module;
pub use reflection::{Layouts, layouts};
pub use runtime_data::{LibraryFunction, Subobject, read_functions};
pub use strip::{Strippable, strip};
pub use write::{differs_only_in_ties, write, write_root_signature};

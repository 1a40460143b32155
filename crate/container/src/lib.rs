//! The DXContainer: its frame, its digest, and one file for each part, written and read.
//!
//! Every part but the bitcode and the root signature is built from the module's `!dx.*` metadata.

pub mod bitcode;
pub mod validate;

mod bytes;
mod describe;
mod digest;
mod fields;
mod frame;
mod pipeline_state;
mod program_part;
mod read;
mod record_order;
mod runtime_data;
mod signature;
mod write;

pub use bytes::{Region, hex};
pub use describe::describe_part;
pub use digest::{DIGEST, digest, md5, sign};
pub use fields::{PartField, list, numbers, range};
pub use frame::*;
pub use program_part::ProgramPart;
pub use read::read_module;
pub use runtime_data::{LibraryFunction, Subobject, read_functions};
pub use write::{differs_only_in_ties, write, write_root_signature};

use self::read::{bytes_node, root_signature_text};
use dxil::{Program, Resource, ResourceClass};

/// PSV0 and RDAT list resources in another order than metadata does.
fn resources_in_part_order(program: &Program) -> impl Iterator<Item = &Resource> {
    use ResourceClass::*;
    [CBuffer, Sampler, Srv, Uav]
        .into_iter()
        .flat_map(|class| program.resources_of(class))
}

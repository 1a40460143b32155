//! The rules of Microsoft's validator 1.9. A finding has the name of its rule as its code.
//!
//! Where a rule looks odd, it is because the aim is to agree with that validator, which has the
//! last word on a device.

mod annotations;
mod attachments;
mod attributes;
mod buffer_operations;
mod check;
mod container;
mod entries;
mod facts;
mod findings;
mod flow;
mod functions;
mod globals;
mod instructions;
mod lists;
mod metadata;
mod operations;
mod resource_operations;
mod resources;
mod signature_elements;
mod signature_operations;
mod signatures;
mod texture_operations;
mod types;
mod validator;

pub use annotations::Annotated;
pub use container::{Purpose, contents, digest};

use check::check;
use dxil::Program;
use ir::Module;
use source::{Error, Result};

/// Checks a module that `ir::verify` accepts, with its root signature, before its container is
/// written.
pub fn module(
    module: &Module,
    program: &Program,
    root_signature: Option<&[u8]>,
    annotated: Annotated,
) -> Result<()> {
    Error::unless_empty(
        check(module, program, annotated)
            .into_iter()
            .map(|finding| finding.diagnostic)
            .collect(),
    )?;
    match root_signature {
        Some(bytes) if !program.model.is_library() => container::root_signature(bytes, 0, program),
        _ => Ok(()),
    }
}

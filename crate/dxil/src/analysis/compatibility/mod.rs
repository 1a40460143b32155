//! What each function of finished DXIL needs in order to run: a shader model, a stage and features
//! of the device.
//!
//! RDAT records it, and the validator holds it against each entry, so it is computed exactly as
//! Microsoft's validator does. It follows the module's validator version, since each release of the
//! validator kept the answers of those before it.
//!
//! The program's own flags are an input too: those that no code decides are kept, and
//! `RESOURCES_MAY_NOT_ALIAS` comes out only if it went in, or if no flag at all went in.

mod barrier;
mod module;
mod needs;
mod operations;
mod scan;

pub use barrier::Barrier;
pub use module::{COMPARED_FLAGS, Compatibility, divides_validator_1_9};
pub use needs::Needs;

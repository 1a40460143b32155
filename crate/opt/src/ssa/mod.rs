//! Builds SSA form, and repairs it after code is cloned or edges are added.

mod promote;
mod updater;
mod uses;

pub(crate) use promote::{Variable, promote};
pub use updater::SsaUpdater;
pub use uses::{partition_incoming, uses_outside};

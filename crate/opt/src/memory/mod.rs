//! What the passes over variables share: over locals, constant tables, static globals and
//! groupshared memory.
//!
//! A variable is bytes. Its declared type gives its size and hints at what it holds; its accesses
//! decide the rest.

pub mod access;
pub mod chains;
pub mod join;
pub mod merges;
mod webs;

pub use access::{Place, accessed_type};

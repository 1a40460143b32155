//! Libraries: several entries, functions that other libraries may call, and subobjects.

mod boundary;
mod exports;
mod module;
mod rays;
mod subobjects;

pub use module::library;
pub use rays::require_payload_qualifiers;

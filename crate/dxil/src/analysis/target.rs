//! What a module is compiled for, and the functions that run around its entries.

pub use crate::shader_info::{
    has_native_16_bit, is_entry, is_library, shader_model, stage_of, validator_version,
};

pub const CONSTRUCTORS: &str = "llvm.global_ctors";
pub const DESTRUCTORS: &str = "llvm.global_dtors";
/// The globals that list a library's constructors and destructors.
pub const FUNCTION_LISTS: [&str; 2] = [CONSTRUCTORS, DESTRUCTORS];

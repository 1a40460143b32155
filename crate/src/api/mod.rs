//! The public functions, which `lib.rs` exports by name.

pub mod compile;
pub mod disassemble;
pub mod inspect;
pub mod operations;
pub mod root_signature;
pub mod run;
pub mod validate;

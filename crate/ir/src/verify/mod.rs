//! Checks the rules that every pass may rely on, for a module from any reader or after any pass.
//!
//! - Types and constants are well formed, and neither deep nor, when written out, huge.
//! - Pointers are all typed or all opaque, as the module says.
//! - Each operation has the operands and the result that its opcode calls for, and each call those
//!   of its callee.
//! - Nothing uses an erased instruction, a block that is not placed, or (metadata apart) a removed
//!   global or function.
//! - A block is phis, other instructions and one terminator. A phi has one entry for each edge. The
//!   entry has no edge.
//! - A definition dominates its uses, debug information apart. Even unreachable code has no cycle
//!   without a phi.
//!
//! It knows nothing of intrinsics, nor of what metadata means.

mod check;
mod control;
mod module;
mod operations;
mod state;
#[cfg(debug_assertions)]
mod use_lists;
mod values;

pub use module::verify;
pub(crate) use operations::gep_target;

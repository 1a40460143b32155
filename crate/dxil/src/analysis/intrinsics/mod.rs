//! Which functions are intrinsics, and calls to new ones.
//!
//! A declaration counts only if its type fits the table, so a pass may trust the operands of its
//! calls.

mod declarations;
mod mangling;
#[cfg(test)]
mod manual;
mod properties;
mod signature;
mod table;

pub use declarations::Intrinsics;
pub use signature::{Parameter, Pattern, Signature};
pub use table::{Effect, Intrinsic};

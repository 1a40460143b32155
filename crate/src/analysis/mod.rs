//! What passes ask about a module.

pub mod address;
pub mod bits;
pub mod intrinsics;
pub mod leaves;

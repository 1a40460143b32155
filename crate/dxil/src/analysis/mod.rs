//! What passes ask about a module.

pub mod address;
pub mod bits;
pub mod compatibility;
pub mod effects;
pub mod handles;
pub mod intrinsics;
pub mod leaves;
pub mod resources;
pub mod target;

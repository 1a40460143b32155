//! One wave: its lanes execute each step together.
//!
//! Where lanes part, those at the earliest step run first and the others wait for them to catch up.
//! The order of the steps makes them meet again after each branch, on each round of a loop, and
//! after the loop.
//!
//! A wave knows nothing of its stage. The stage sets the slots of inputs and system values, starts
//! the wave, runs it and reads the slots of the outputs.

mod control;
pub mod lanes;
mod memory;
mod operation;
mod state;
mod varyings;

pub use state::{Mask, Pause, Wave};
pub use varyings::Primitives;

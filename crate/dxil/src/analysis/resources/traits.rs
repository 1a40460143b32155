//! What a resource's declaration says that its handle's type does not.

use bitflags::bitflags;

bitflags! {
    /// The `i32` that a call which makes a handle may take after the index. Handles that differ only
    /// in these can be held in one variable, so they are no part of the type.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Traits: u32 {
        const GLOBALLY_COHERENT = 1;
        /// It has a counter, whether or not the shader uses it.
        const COUNTER = 2;
        const UNORM = 4;
        const SNORM = 8;
    }
}

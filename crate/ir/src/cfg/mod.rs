//! Control flow: the order of blocks, dominators and loops. Nothing here recurses, and all of it is
//! near-linear.
//!
//! Each is a snapshot. It knows only the blocks that the entry reaches, and not those made
//! afterwards.

mod analyses;
mod block_lists;
mod dominators;
mod graph;
mod loops;
#[cfg(test)]
mod tests;

pub use analyses::Cfg;
pub use block_lists::BlockLists;
pub use dominators::Dominators;
pub use graph::Graph;
pub use loops::Loops;

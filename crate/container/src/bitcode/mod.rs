//! LLVM 3.7 bitcode, written and read.

mod codes;
mod read;
mod stream;
mod write;

pub use read::read;
pub use stream::MAGIC;
pub use write::{View, write, write_view};

#[cfg(test)]
mod tests;

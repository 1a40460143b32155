//! The DXContainer: its frame, its digest, and one file for each part, written and read.

mod bytes;
mod digest;
mod frame;

pub use bytes::Region;
pub use digest::{digest, sign};
pub use frame::*;

//! What a container holds, as data.

mod data;
mod read;
mod table;

pub use data::{Binding, Element, EntryPoint, Inspection, Member, Part};
pub use read::inspect;

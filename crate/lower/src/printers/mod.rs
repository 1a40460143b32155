//! Passes that describe the module in the report, in LLVM's formats, and leave it as it is.

mod comments;
mod flags;
mod members;
mod metadata;
mod resource_table;
mod resources;
mod root_signatures;

pub use comments::commented;
pub use flags::shader_flags;
pub use metadata::metadata;
pub use resource_table::{pretty_printer, resource_table};
pub use resources::resources;
pub use root_signatures::root_signatures;

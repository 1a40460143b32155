//! Source files, places in them, and the errors and warnings that point at those places.
//!
//! Every other crate reports through a [`Diagnostic`] with a [`Span`]. At the edge of the library,
//! [`Error::located_in`] turns spans into lines and columns.

mod code;
mod diagnostic;
mod encoding;
mod error;
mod files;
mod inlining;
pub mod limits;
mod line_endings;
mod location;
mod origins;
mod pasted;
mod render;
mod span;
pub mod spelling;
mod stack;
mod suggestion;

pub use code::Code;
pub use diagnostic::{Diagnostic, Note, Severity};
pub use encoding::{check_size, decode};
pub use error::{Error, Result, fail};
pub use files::Sources;
pub use inlining::{InlinedCalls, Inlining};
pub use location::Location;
pub use pasted::{check_is_text, tidy};
pub use span::{DebugLocation, FileId, InlinedAt, Span};
pub use stack::on_deep_stack;
pub use suggestion::{Command, Interface, Setting, Suggestion};

//! The public functions. The command line and the bindings call nothing else.

mod compile;

pub use compile::{Compilation, Listing, Output, compile, opt};

//! The public functions. The command line and the bindings call nothing else.

mod compile;
mod disassemble;
mod inspect;
mod run;

pub use compile::{Compilation, Listing, Output, compile, opt};
pub use disassemble::disassemble;
pub use inspect::{Binding, Element, EntryPoint, Inspection, Part, inspect};
pub use run::{RunOptions, run, starting_pipeline};

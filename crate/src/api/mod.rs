//! The public functions. The command line and the bindings call nothing else.

mod compile;
mod disassemble;
mod inspect;
mod operations;
mod root_signature;
mod run;
mod validate;

pub use compile::{Compilation, Listing, Output, compile, opt};
pub use disassemble::disassemble;
pub use inspect::{Binding, Element, EntryPoint, Inspection, Part, inspect};
pub use operations::{Operation, operations};
pub use root_signature::compile_root_signature;
pub use run::{RunOptions, draw, pipeline_pictures, run, starting_draw, starting_pipeline};
pub use validate::{sign, validate};

//! The C preprocessor, as DXC has it: text in, and tokens out.

mod condition;
mod directives;
mod expand;
mod include;
mod lexer;
mod macros;
mod output;
mod predefined;
mod run;
mod search;
mod state;

pub use include::{Included, Includes, NoIncludes};
pub use output::Preprocessed;
pub use run::preprocess;

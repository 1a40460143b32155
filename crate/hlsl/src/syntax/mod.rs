//! The parser: tokens in, and a tree of what was written out.
//!
//! As in C++, the grammar depends on which names are types and templates. The parser tracks that
//! much, and leaves all other meaning to the checker.

mod declarations;
mod expressions;
mod names;
mod parser;
mod recovery;
mod statements;
mod structs;
pub mod tree;
mod types;

pub use declarations::parse;
pub use parser::KEYWORDS;

//! LLVM's text form, read and written.

mod float;
mod lexer;
mod not_llvm;
mod parser;
mod printer;
#[cfg(test)]
mod tests;

pub use parser::parse;
pub use printer::{listing, print, print_insts};

/// The calling conventions that a shader may meet, with their numbers.
const CONVENTIONS: &[(&str, u16)] = &[
    ("ccc", 0),
    ("fastcc", 8),
    ("coldcc", 9),
    ("spir_func", 75),
    ("spir_kernel", 76),
];

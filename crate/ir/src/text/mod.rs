//! LLVM's text form, read and written.

mod conventions;
mod float;
mod lexer;
mod not_llvm;
mod parser;
mod printer;
#[cfg(test)]
mod tests;

pub use float::nearest_to_hexadecimal;
pub use parser::{parse, parse_with};
pub use printer::{Comments, listing, print, print_commented, print_insts};

//! LLVM's text form, read and written.

mod decode;
mod float;
mod lexer;

pub use decode::{check_size, decode, tidy};

//! LLVM 3.7 bitcode, written and read.

mod stream;

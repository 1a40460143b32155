//! LLVM's DirectX back end without LLVM: `.ll` text in, signed DXIL container out.

mod diagnostic;

mod dxil;

mod limits;

pub use diagnostic::{Diagnostic, Error, Location, Severity};

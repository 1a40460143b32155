//! LLVM's DirectX back end without LLVM: `.ll` text in, signed DXIL container out.

mod analysis;

mod bitcode;

mod container;

mod diagnostic;

mod dxil;

mod ir;

mod limits;

mod root_signature;

pub use diagnostic::{Diagnostic, Error, Location, Severity};
pub use root_signature::RootSignatureVersion;

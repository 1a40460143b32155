//! LLVM's DirectX back end without LLVM: `.ll` text in, signed DXIL container out.

mod analysis;

mod api;

mod bitcode;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

mod container;

mod diagnostic;

mod dxil;

mod interpret;

mod ir;

mod limits;

mod passes;

mod root_signature;

mod spelling;

mod text;

#[cfg(all(feature = "js", target_arch = "wasm32"))]
mod wasm;

pub use api::*;
pub use container::{LibraryFunction, PartField};

mod validate;

pub use diagnostic::{Diagnostic, Error, Location, Severity};
pub use interpret::{RunOutput, RunResource};
pub use passes::{Emit, Options, Pass, passes, pipeline};
pub use root_signature::RootSignatureVersion;
pub use text::decode;

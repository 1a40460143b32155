//! LLVM's DirectX back end without LLVM: `.ll` text in, signed DXIL container out.
//!
//! ```
//! let source = r#"
//!     target triple = "dxil-pc-shadermodel6.0-compute"
//!     define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,8,1" { ret void }
//! "#;
//! let container = dxil_prep::compile(source, &dxil_prep::Options::default())?.bytes;
//! dxil_prep::validate(&container)?;
//! assert!(dxil_prep::disassemble(&container)?.contains("!dx.entryPoints"));
//! # Ok::<(), dxil_prep::Error>(())
//! ```

mod analysis;
mod api;
mod bitcode;
mod census;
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
mod validate;
#[cfg(all(feature = "js", target_arch = "wasm32"))]
mod wasm;

pub use api::*;
pub use container::{LibraryFunction, PartField};
pub use diagnostic::{Diagnostic, Error, Location, Severity};
pub use dxil::Dialect;
pub use interpret::{Picture, RunOutput, RunResource};
pub use passes::{Emit, Options, Pass, passes, pipeline};
pub use root_signature::RootSignatureVersion;
pub use text::decode;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct ManualExamples;

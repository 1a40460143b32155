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

#![warn(missing_docs)]

mod api;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use ::run::{Picture, RunOutput, RunResource};
pub use api::compile::{Compilation, Listing, Output, compile, opt};
pub use api::disassemble::disassemble;
pub use api::inspect::{Binding, Element, EntryPoint, Inspection, Part, inspect};
pub use api::operations::{Operation, operations};
pub use api::root_signature::compile_root_signature;
pub use api::run::{RunOptions, draw, pipeline_pictures, run, starting_draw, starting_pipeline};
pub use api::validate::{sign, validate};
pub use container::{LibraryFunction, PartField};
pub use dxil::Dialect;
pub use dxil::root_signature::RootSignatureVersion;
pub use lower::{Emit, Options, Pass, passes, pipeline};
pub use source::{
    Command, Diagnostic, Error, Interface, Location, Note, Setting, Severity, Suggestion, decode,
};

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct ManualExamples;

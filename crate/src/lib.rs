//! A DXIL compiler without LLVM or DXC: HLSL, WGSL, GLSL, SPIR-V or `.ll` text in, signed DXIL container out.
//!
//! ```
//! let source = "float4 main(float4 color : COLOR) : SV_Target { return color * 2; }";
//! let mut options = dxil_prep::Options::default();
//! options.profile = Some("ps_6_0".into());
//! let container = dxil_prep::compile(source, &options)?.bytes;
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
pub use api::compile::{Compilation, compile, compile_bytes, opt, preprocess};
pub use api::disassemble::disassemble;
pub use api::entries::{Entry, entries, lowest_profile};
pub use api::graph::{Graph, GraphBlock};
pub use api::includes::{IncludeResult, Includes};
pub use api::inspect::{Binding, Element, EntryPoint, Inspection, Member, Part, inspect};
pub use api::language::Language;
pub use api::listing::Listing;
pub use api::operations::{Operation, operations};
pub use api::options::Options;
pub use api::output::Output;
pub use api::root_signature::compile_root_signature;
pub use api::run::{RunOptions, draw, pipeline_pictures, run, starting_draw, starting_pipeline};
#[doc(hidden)]
pub use api::run::{Shader, draw_shaders, is_compiled, run_shader};
#[doc(hidden)]
pub use api::translate::SourceFile;
pub use api::translate::{outline, translate};
pub use api::validate::{sign, validate};
pub use container::{LibraryFunction, PartField, Strippable, strip};
pub use dxil::Dialect;
pub use dxil::root_signature::RootSignatureVersion;
pub use dxil::shader_info::{Denormals, Packing};
pub use hlsl::{Edition, Included, MatrixOrder, Prototype, Vocabulary, vocabulary};
pub use lower::{Emit, Pass, passes, pipeline, pipeline_at};
pub use source::{
    Command, Diagnostic, Error, Interface, Location, Note, Setting, Severity, Suggestion, decode,
};
pub use translator::{
    BindingMap, Bindings, Check, EntryStage, MappedResource, Outline, OutlineEntry, Override,
    Register, RegisterClass, Resource, Role, SdlCounts, Slot, Translated, Translation,
};

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct ManualExamples;

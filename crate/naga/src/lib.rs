//! WGSL, GLSL and SPIR-V to HLSL, through naga.
//!
//! naga's HLSL back end holds these languages' rules for Direct3D: bounds, layouts and zeroed
//! memory. This crate chooses the entry and its registers, turns naga's errors into diagnostics at
//! the source's own lines, and describes all that a caller needs to bind the shader.

mod bindings;
mod options;
#[cfg(feature = "naga")]
mod through;
mod translation;

pub use bindings::{BindingMap, Bindings, MappedResource, Slot};
pub use options::{Check, EntryStage, Options, Source, THREAD_NAME, is_spirv};
#[cfg(feature = "naga")]
pub use through::{outline, source_lines, translate};
pub use translation::{
    Outline, OutlineEntry, Override, Register, RegisterClass, Resource, Role, SdlCounts,
    Translated, Translation,
};

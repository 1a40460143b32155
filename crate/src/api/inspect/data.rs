//! The public types of an inspection.

use container::{LibraryFunction, PartField};
use serde::Serialize;

/// What [`inspect`](crate::inspect) finds. It displays as a table, and serializes as the JSON of
/// `inspect --json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Inspection {
    /// `dxil`, `bitcode` (without a container), `root-signature` (alone in one), `dxbc` or
    /// `unknown`.
    pub format: &'static str,
    /// The size in bytes.
    pub size: usize,
    /// The digest in the header, in hexadecimal.
    pub digest: Option<String>,
    /// `signed`, `unsigned`, or `wrong` if the digest is not that of the contents.
    pub digest_state: &'static str,
    /// The parts, in the order of the file.
    pub parts: Vec<Part>,
    /// Such as `compute` or `library`.
    pub stage: Option<&'static str>,
    /// Such as `6.6`.
    pub shader_model: Option<String>,
    /// Such as `1.6`.
    pub dxil_version: Option<String>,
    /// The oldest validator that knows this container's layout, such as `1.8`.
    pub validator_version: Option<String>,
    /// The names of the shader flags that are set.
    pub flags: Vec<&'static str>,
    /// The one entry point of a shader, or all of a library's.
    pub entries: Vec<EntryPoint>,
    /// SRVs, UAVs, cbuffers, then samplers.
    pub bindings: Vec<Binding>,
    /// The root signature, as an HLSL string.
    pub root_signature: Option<String>,
    /// `1.0`, `1.1` or `1.2`.
    pub root_signature_version: Option<&'static str>,
    /// The functions that a library defines.
    pub functions: Vec<LibraryFunction>,
    /// Why the program's metadata could not be read, which leaves the flags, entries and bindings
    /// empty.
    pub unread: Option<String>,
}

impl Inspection {
    /// The JSON that `inspect --json` prints.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

/// One part of a container.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// Its four-character code.
    pub name: String,
    /// Where its data starts in the file, after the code and the size.
    pub offset: usize,
    /// The bytes of its data.
    pub size: usize,
    /// What parts of this kind are for.
    pub description: &'static str,
    /// What it holds, for people to read.
    pub fields: Vec<PartField>,
}

/// An entry point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct EntryPoint {
    /// Its name in the metadata, which is mangled for a ray tracing shader.
    pub name: String,
    /// Such as `pixel`.
    pub stage: &'static str,
    /// The size of a thread group, if the stage has them.
    pub threads: Option<[u32; 3]>,
    /// The fewest and the most lanes in a wave, if the shader asks for a size.
    pub wave_size: Option<[u32; 2]>,
    /// The input signature.
    pub inputs: Vec<Element>,
    /// The output signature.
    pub outputs: Vec<Element>,
    /// The patch constants of a hull or domain shader, or the outputs for each primitive of a mesh
    /// shader.
    pub patch_or_primitive: Vec<Element>,
}

/// An element of a signature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Element {
    /// The semantic without its index.
    pub semantic: String,
    /// The semantic index of each row.
    pub indices: Vec<u32>,
    /// Such as `f32` or `u16`.
    pub component_type: &'static str,
    /// The components in each row.
    pub columns: u32,
    /// The first register, unless it has none.
    pub row: Option<u32>,
    /// The first component of that register.
    pub column: Option<u32>,
    /// As HLSL spells it, such as `nointerpolation`; empty where it does not apply.
    pub interpolation: &'static str,
    /// The output stream of a geometry shader.
    pub stream: u32,
}

/// A range of registers that a shader uses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Binding {
    /// Empty if the names were stripped.
    pub name: String,
    /// `SRV`, `UAV`, `CBV` or `Sampler`.
    pub class: &'static str,
    /// Such as `Texture2D` or `StructuredBuffer`.
    pub kind: &'static str,
    /// The first register, such as `t3`, unless a library leaves it to the linker.
    pub register: Option<String>,
    /// The register space.
    pub space: u32,
    /// The number of registers, unless it is unbounded.
    pub count: Option<u32>,
    /// The components of a texture or typed buffer, such as `f32`.
    pub component_type: Option<&'static str>,
    /// The bytes of a cbuffer, or of an element of a structured buffer.
    pub size: Option<u32>,
    /// Whether a structured buffer has a counter.
    pub has_counter: bool,
    /// What a cbuffer or a tbuffer holds, or an element of a structured buffer, if the container
    /// says.
    pub layout: Option<Member>,
}

/// A variable of a cbuffer or a field of a struct, or as the root a whole cbuffer or element.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Member {
    /// Empty if the compiler did not know it. The root has its binding's name.
    pub name: String,
    /// As HLSL spells it, without the lengths of arrays: `float4x4`, `Light`.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Its first byte, from the start of the root, in the first element of each array around it.
    pub offset: u32,
    /// The bytes from its first to its last, through all its elements.
    pub size: u32,
    /// How memory holds a component, such as `f32`, `u16` or `bool`; `b32` for an integer of
    /// unknown sign. A struct has none.
    pub component_type: Option<&'static str>,
    /// The rows of a matrix; 1 for a scalar or a vector, and 0 for a struct.
    pub rows: u32,
    /// The columns of a matrix or the length of a vector; 1 for a scalar, and 0 for a struct.
    pub columns: u32,
    /// `row-major` or `column-major`, for a matrix.
    pub order: Option<&'static str>,
    /// The lengths of an array, outermost first.
    pub dimensions: Vec<u32>,
    /// The bytes between two innermost elements of an array.
    pub stride: Option<u32>,
    /// The first bit and the width of a bit field.
    pub bits: Option<[u32; 2]>,
    /// For a cbuffer's own variable, whether the shader reads it, if the container says.
    pub used: Option<bool>,
    /// The fields of a struct.
    pub members: Vec<Member>,
}

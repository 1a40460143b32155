//! What a translation gives: all that a caller needs to bind the shader without reading HLSL.

use std::fmt;

use serde::{Serialize, Serializer};
use source::Diagnostic;

use crate::options::EntryStage;

/// One entry as HLSL.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Translated {
    /// The text, in the 2018 edition of the language.
    pub hlsl: String,
    /// How to compile and bind it.
    pub translation: Translation,
    /// What may not be as it was meant.
    pub warnings: Vec<Diagnostic>,
}

/// What became of an entry in WGSL, GLSL or SPIR-V.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Translation {
    /// Its name in the source.
    pub entry: String,
    /// Its name in the HLSL and in the container.
    pub hlsl_entry: String,
    /// Its stage.
    pub stage: EntryStage,
    /// The profile that was asked for, or else the lowest that serves.
    pub profile: String,
    /// Whether the HLSL needs 16-bit types.
    pub enable_16bit_types: bool,
    /// The threads of a group, for the stages that have groups.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workgroup_size: Option<[u32; 3]>,
    /// The semantic of inputs and outputs. A location is its index.
    pub semantic: String,
    /// The locations of the inputs, ascending.
    pub inputs: Vec<u32>,
    /// The locations of the outputs, ascending. Those of a pixel shader are its targets.
    pub outputs: Vec<u32>,
    /// The resources that the entry uses by group and binding, and then those that were added.
    pub resources: Vec<Resource>,
    /// The counts that SDL_GPU asks for, if its layout was chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sdl: Option<SdlCounts>,
}

impl Translation {
    /// As JSON, with keys in camel case.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default()
    }
}

/// One thing to bind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Resource {
    /// The name of the source's variable that it serves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// That variable's group or set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<u32>,
    /// That variable's binding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub binding: Option<u32>,
    /// What to put there.
    pub role: Role,
    /// Its first register.
    pub register: Register,
    /// The register space.
    pub space: u32,
    /// How many registers it takes, unless it is an array without a size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// For a sampler in a heap: which element of the buffer at `register` holds its place there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u32>,
}

/// What a [`Resource`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Role {
    /// What the source declares. For an external texture, its first plane.
    Declared,
    /// The immediates or push constants, laid out as the source has them.
    Immediates,
    /// Three 32-bit words: the draw's first or base vertex, its first instance, and one unused.
    DrawOffsets,
    /// Three 32-bit words: the dispatch's groups in x, y and z.
    GroupCount,
    /// The second plane of an external texture.
    SecondPlane,
    /// The third plane of an external texture.
    ThirdPlane,
    /// How an external texture's planes become a colour: naga's `NagaExternalTextureParams`.
    PlaneParameters,
    /// The heap of samplers.
    SamplerHeap,
    /// The heap of samplers, seen as samplers that compare.
    ComparisonSamplerHeap,
    /// A structured buffer of 32-bit places in the heap, for the samplers of one group.
    SamplerIndices,
    /// A sampler that the source declares, and that is reached through the heap.
    SamplerInHeap,
}

/// A register, which is shown as HLSL spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    /// Its letter.
    pub class: RegisterClass,
    /// Its number.
    pub number: u32,
}

/// The kind of descriptor at a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RegisterClass {
    /// `b`
    ConstantBuffer,
    /// `t`
    ShaderResource,
    /// `u`
    UnorderedAccess,
    /// `s`
    Sampler,
}

impl fmt::Display for Register {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let letter = match self.class {
            RegisterClass::ConstantBuffer => 'b',
            RegisterClass::ShaderResource => 't',
            RegisterClass::UnorderedAccess => 'u',
            RegisterClass::Sampler => 's',
        };
        write!(formatter, "{letter}{}", self.number)
    }
}

impl Serialize for Register {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The `num_` fields of `SDL_GPUShaderCreateInfo` and `SDL_GPUComputePipelineCreateInfo`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SdlCounts {
    /// Pairs of a texture and a sampler.
    pub samplers: u32,
    /// Textures that are read without a sampler.
    pub storage_textures: u32,
    /// Storage buffers that are only read.
    pub storage_buffers: u32,
    /// Storage textures of a compute shader.
    pub read_write_storage_textures: u32,
    /// Storage buffers that a compute shader may write.
    pub read_write_storage_buffers: u32,
    /// Uniform buffers.
    pub uniform_buffers: u32,
}

/// What a source offers to choose from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outline {
    /// Its entries, in order.
    pub entries: Vec<OutlineEntry>,
    /// Its `override` or specialization constants, in order.
    pub overrides: Vec<Override>,
}

/// An entry of a source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OutlineEntry {
    /// Its name.
    pub name: String,
    /// Its stage.
    pub stage: EntryStage,
}

/// A constant whose value the caller may give.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Override {
    /// Its name, which SPIR-V may lack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its `@id` or `constant_id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u16>,
    /// Its type as WGSL spells it, such as `f32`.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Whether it can do without a value.
    pub has_default: bool,
}

//! What is translated, and what a caller can choose.

use serde::Serialize;
use strum::{EnumString, IntoStaticStr};

use crate::bindings::Bindings;

/// The first word of SPIR-V, which also tells its byte order.
pub const SPIRV_MAGIC: u32 = 0x0723_0203;

/// The name of the thread that naga runs on. A panic there is reported as an error.
pub const THREAD_NAME: &str = "naga";

/// A source in one of naga's languages.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Wgsl(&'a str),
    Glsl(&'a str),
    Spirv(&'a [u8]),
}

/// Whether `bytes` start as SPIR-V does, in either byte order.
pub fn is_spirv(bytes: &[u8]) -> bool {
    bytes.starts_with(&SPIRV_MAGIC.to_le_bytes()) || bytes.starts_with(&SPIRV_MAGIC.to_be_bytes())
}

/// The stage of an entry in WGSL, GLSL or SPIR-V, by Direct3D's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, Serialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum EntryStage {
    /// A vertex shader.
    Vertex,
    /// A fragment shader.
    #[strum(to_string = "pixel", serialize = "fragment")]
    Pixel,
    /// A compute shader.
    Compute,
    /// A mesh shader.
    Mesh,
    /// A task shader.
    #[strum(to_string = "amplification", serialize = "task")]
    Amplification,
}

impl EntryStage {
    /// Reads a [name](Self::name), or `fragment` or `task`.
    pub fn from_name(name: &str) -> Option<EntryStage> {
        name.parse().ok()
    }

    /// `vertex`, `pixel`, `compute`, `mesh` or `amplification`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The profile of this stage in shader model 6.`minor`.
    pub fn profile(self, minor: u32) -> String {
        let prefix = match self {
            EntryStage::Vertex => "vs",
            EntryStage::Pixel => "ps",
            EntryStage::Compute => "cs",
            EntryStage::Mesh => "ms",
            EntryStage::Amplification => "as",
        };
        format!("{prefix}_6_{minor}")
    }
}

/// Code that is added to make a shader safe, and that a trusted shader can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Check {
    /// Clamps each index into an array, a vector or a matrix.
    Indices,
    /// Counts each loop's iterations, so that no compiler may assume that an endless one is not reached.
    Loops,
    /// Fills workgroup memory with zeros.
    Zeroing,
}

impl Check {
    /// Reads `indices`, `loops` or `zeroing`.
    pub fn from_name(name: &str) -> Option<Check> {
        name.parse().ok()
    }
}

/// The options of `dxil_prep::Options` that bear on a translation.
pub struct Options<'a> {
    pub entry: Option<&'a str>,
    pub stage: Option<EntryStage>,
    /// The minor number of the shader model, unless it is to be the lowest that serves.
    pub minor: Option<u32>,
    pub defines: &'a [(String, String)],
    pub overrides: &'a [(String, String)],
    pub bindings: &'a Bindings,
    pub varyings: Option<&'a [u32]>,
    pub skip_checks: &'a [Check],
}

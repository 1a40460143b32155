//! The languages that are compiled.

use translator::EntryStage;

/// The language of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// LLVM IR as text.
    Llvm,
    /// HLSL.
    Hlsl,
    /// WGSL.
    Wgsl,
    /// GLSL, as it is written for Vulkan.
    Glsl,
    /// SPIR-V, in its binary form.
    Spirv,
}

const EXTENSIONS: [(&str, Language); 11] = [
    ("ll", Language::Llvm),
    ("hlsl", Language::Hlsl),
    ("hlsli", Language::Hlsl),
    ("fx", Language::Hlsl),
    ("fxh", Language::Hlsl),
    ("wgsl", Language::Wgsl),
    ("glsl", Language::Glsl),
    ("vert", Language::Glsl),
    ("frag", Language::Glsl),
    ("comp", Language::Glsl),
    ("spv", Language::Spirv),
];

const STAGE_EXTENSIONS: [(&str, EntryStage); 3] = [
    ("vert", EntryStage::Vertex),
    ("frag", EntryStage::Pixel),
    ("comp", EntryStage::Compute),
];

/// The stage in the name of a GLSL file, such as `lit.frag` or `lit.frag.glsl`.
pub fn stage_of_path(path: &str) -> Option<EntryStage> {
    let path = path.to_ascii_lowercase();
    let (_, extension) = path
        .strip_suffix(".glsl")
        .unwrap_or(&path)
        .rsplit_once('.')?;
    let known = STAGE_EXTENSIONS
        .into_iter()
        .find(|&(known, _)| known == extension);
    known.map(|(_, stage)| stage)
}

impl Language {
    /// `ll`, `hlsl`, `wgsl`, `glsl` or `spirv`.
    pub fn from_name(name: &str) -> Option<Language> {
        match name {
            "ll" => Some(Language::Llvm),
            "hlsl" => Some(Language::Hlsl),
            "wgsl" => Some(Language::Wgsl),
            "glsl" => Some(Language::Glsl),
            "spirv" => Some(Language::Spirv),
            _ => None,
        }
    }

    /// The language that a path's extension stands for, in any letter case.
    pub fn of_path(path: &str) -> Option<Language> {
        let (_, extension) = path.rsplit_once('.')?;
        EXTENSIONS
            .into_iter()
            .find(|(known, _)| extension.eq_ignore_ascii_case(known))
            .map(|(_, language)| language)
    }

    /// Whether it comes through naga, as HLSL.
    pub fn is_translated(self) -> bool {
        matches!(self, Language::Wgsl | Language::Glsl | Language::Spirv)
    }

    /// The name of the step that makes a module of the text, before any pass.
    pub fn step_name(self) -> &'static str {
        match self {
            Language::Llvm => "parse",
            _ => "hlsl",
        }
    }

    /// What that step does, in a line.
    pub fn step_summary(self) -> &'static str {
        match self {
            Language::Llvm => "Reads and verifies the text",
            Language::Hlsl => "Preprocesses, parses and checks HLSL, and generates IR",
            _ => "Translates the source to HLSL with naga, and generates IR from that",
        }
    }
}

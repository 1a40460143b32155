//! The languages that are compiled.

/// The language of a source text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// LLVM IR as text.
    Llvm,
    /// HLSL.
    Hlsl,
}

const EXTENSIONS: [(&str, Language); 5] = [
    ("ll", Language::Llvm),
    ("hlsl", Language::Hlsl),
    ("hlsli", Language::Hlsl),
    ("fx", Language::Hlsl),
    ("fxh", Language::Hlsl),
];

impl Language {
    /// `ll` or `hlsl`.
    pub fn from_name(name: &str) -> Option<Language> {
        match name {
            "ll" => Some(Language::Llvm),
            "hlsl" => Some(Language::Hlsl),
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

    /// The name of the step that makes a module of the text, before any pass.
    pub fn step_name(self) -> &'static str {
        match self {
            Language::Llvm => "parse",
            Language::Hlsl => "hlsl",
        }
    }

    /// What that step does, in a line.
    pub fn step_summary(self) -> &'static str {
        match self {
            Language::Llvm => "Reads and verifies the text",
            Language::Hlsl => "Preprocesses, parses and checks HLSL, and generates IR",
        }
    }
}

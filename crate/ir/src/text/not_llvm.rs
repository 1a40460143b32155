//! Names what an input is when it does not even start like LLVM text.

use source::{Code, Command, Diagnostic, Result, Setting, Span};

/// A kind of file that is given in place of LLVM text by mistake.
struct Language {
    name: &'static str,
    /// Any of these gives it away.
    markers: &'static [&'static str],
    advice: &'static str,
    /// Adds the command or the option that takes such a file.
    suggestion: Option<fn(Diagnostic) -> Diagnostic>,
}

/// The first row that matches counts.
const LANGUAGES: &[Language] = &[
    Language {
        name: "GLSL",
        markers: &["#version "],
        advice: "give it the extension .vert, .frag or .comp, or state its language",
        suggestion: Some(|error| error.suggest(Setting::Language, Some("glsl"))),
    },
    Language {
        name: "WGSL",
        markers: &["@compute", "@vertex", "@fragment"],
        advice: "give it the extension .wgsl, or state its language",
        suggestion: Some(|error| error.suggest(Setting::Language, Some("wgsl"))),
    },
    Language {
        name: "SPIR-V as text",
        markers: &["OpCapability"],
        advice: "make a .spv file of it with `spirv-as`",
        suggestion: None,
    },
    Language {
        name: "HLSL source",
        markers: &[
            "numthreads(",
            "SV_",
            "register(",
            "cbuffer ",
            "Buffer<",
            "float4",
            "Texture2D",
            " main(",
        ],
        advice: "give it the extension .hlsl, or state its language when you compile it",
        suggestion: Some(|error| error.suggest(Setting::Language, Some("hlsl"))),
    },
    Language {
        name: "a pipeline file",
        markers: &["\"resources\""],
        advice: "give it as the pipeline when you run a shader",
        suggestion: Some(|error| error.suggest_command(Command::Run)),
    },
    Language {
        name: "a root signature",
        markers: &["RootFlags", "DescriptorTable(", "RootConstants("],
        advice: "compile it as a root signature",
        suggestion: Some(|error| error.suggest_command(Command::RootSignature)),
    },
];

/// Fails if `source`, whose first token is at `first`, is empty or in one of [`LANGUAGES`].
pub fn recognize(source: &str, first: Span) -> Result<()> {
    if first.start == first.end {
        let message = if source.trim().is_empty() {
            "the input is empty"
        } else {
            "the input is empty but for comments"
        };
        let error = Diagnostic::error(Code::Empty, message);
        return Err(error
            .help("it should hold LLVM text, as clang's -emit-llvm writes")
            .into());
    }
    // Real LLVM text with a stray first line has the markers too, in names and strings.
    if source.contains("target triple") || source.contains("\ndefine ") {
        return Ok(());
    }
    let is_present = |marker: &&str| source.contains(marker);
    let Some(language) = LANGUAGES
        .iter()
        .find(|language| language.markers.iter().any(is_present))
    else {
        return Ok(());
    };
    let message = format!("the input looks like {}, not LLVM text", language.name);
    let mut error = Diagnostic::error(Code::NotLlvm, message)
        .at(first)
        .help(language.advice);
    if let Some(suggest) = language.suggestion {
        error = suggest(error);
    }
    Err(error.into())
}

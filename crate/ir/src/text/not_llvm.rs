//! Names what an input is when it does not even start like LLVM text.

use source::{Code, Diagnostic, Result, Span};

const HLSL_REMEDY: &str = "turn it into LLVM text first, with your shader's profile and entry point: \
    clang --driver-mode=dxc -T cs_6_0 -E main -Xclang -emit-llvm -Fc shader.ll shader.hlsl";

/// Telltale words, what they give away, and the remedy. The first row that matches counts.
const LANGUAGES: &[(&[&str], &str, &str)] = &[
    (
        &[
            "#version ",
            "@compute",
            "@vertex",
            "@fragment",
            "OpCapability",
        ],
        "GLSL, WGSL or SPIR-V",
        OTHER_REMEDY,
    ),
    (
        &[
            "numthreads(",
            "SV_",
            "register(",
            "cbuffer ",
            "Buffer<",
            "float4",
            "Texture2D",
            " main(",
        ],
        "HLSL source",
        HLSL_REMEDY,
    ),
    (
        &["\"resources\""],
        "a pipeline file",
        "give it to `dxil-prep run` after --pipeline",
    ),
    (
        &["RootFlags", "DescriptorTable(", "RootConstants("],
        "a root signature",
        "`dxil-prep root-signature` compiles it",
    ),
];

const OTHER_REMEDY: &str = "translate it to HLSL, and have clang make LLVM text of that";

/// Fails if `source`, whose first token is at `first`, is empty or in a language that it knows.
pub fn recognize(source: &str, first: Span) -> Result<()> {
    if first.start == first.end {
        let message = if source.trim().is_empty() {
            "the input is empty"
        } else {
            "the input is empty but for comments"
        };
        return Err(Diagnostic::error(Code::Empty, message)
            .help("it should hold LLVM text, as clang's -emit-llvm writes")
            .into());
    }
    // Real LLVM text with a stray first line has these words too, in names and strings.
    if source.contains("target triple") || source.contains("\ndefine ") {
        return Ok(());
    }
    match LANGUAGES
        .iter()
        .find(|(words, ..)| words.iter().any(|word| source.contains(word)))
    {
        Some((_, language, remedy)) => {
            let error = Diagnostic::error(
                Code::NotLlvm,
                ["the input looks like ", language, ", not LLVM text"].concat(),
            );
            Err(error.at(first).help(*remedy).into())
        }
        None => Ok(()),
    }
}

//! Reads GLSL, as it is written for Vulkan.

use naga::Module;
use naga::front::glsl::{self, ErrorKind, Frontend};
use pp_rs::pp::Preprocessor;
use pp_rs::token::{Punct, TokenValue};
use source::{Code, Diagnostic, Error, Result, Setting, Span, fail, limits};

use super::nesting::{self, Gauge, Piece};
use super::{entry, faults};
use crate::options::{EntryStage, Options};

/// Words on a faulty line that tell what naga lacks, each with the remedy.
const REMEDIES: &[(&[&str], &str)] = &[
    (
        &[
            "uniform sampler1D",
            "uniform sampler2D",
            "uniform sampler3D",
            "uniform samplerCube",
        ],
        "naga has no combined samplers: declare a `texture2D` and a `sampler`, and sample `sampler2D(texture, sampler)`",
    ),
    (
        &["#include"],
        "naga reads no includes: preprocess the file first, as with `glslc -E`",
    ),
    (
        &["#version"],
        "naga reads GLSL for Vulkan, in versions 440, 450 and 460",
    ),
];

pub fn parse(text: &str, options: &Options) -> Result<Module> {
    let text = source::tidy(text)?;
    let stage = match options.stage {
        Some(stage @ (EntryStage::Vertex | EntryStage::Pixel | EntryStage::Compute)) => stage,
        Some(other) => {
            let message = format!("naga reads no {} shaders in GLSL", other.name());
            return fail(Code::Unsupported, Span::NONE, message);
        }
        None => {
            let message = "GLSL does not state its stage, and the file's name does not tell it";
            return Err(Diagnostic::error(Code::Target, message)
                .help("give the file the extension .vert, .frag or .comp, or name the stage")
                .suggest(Setting::Stage, Some(likely_stage(&text).name()))
                .into());
        }
    };
    nesting::check_text(&text, nesting::Comments::Flat)?;
    check_expansion(&text, options.defines)?;

    let options = glsl::Options {
        stage: entry::naga_stage(stage),
        defines: options.defines.iter().cloned().collect(),
    };
    let parsed = Frontend::default().parse(&options, &text);
    parsed.or_else(|failure| {
        // What follows a faulty directive is only its echo.
        let is_last = |error: &glsl::Error| matches!(error.kind, ErrorKind::PreprocessorError(_));
        let errors = failure
            .errors
            .split_inclusive(is_last)
            .next()
            .unwrap_or_default();
        let faults = errors.iter().map(|error| fault(error, &text));
        Error::unless_empty(faults.collect())?;
        fail(Code::Invalid, Span::NONE, "the input is no valid GLSL")
    })
}

/// Only for the remedy to show.
fn likely_stage(text: &str) -> EntryStage {
    match (text.contains("local_size_"), text.contains("gl_Position")) {
        (true, _) => EntryStage::Compute,
        (_, true) => EntryStage::Vertex,
        _ => EntryStage::Pixel,
    }
}

/// Refuses a define that naga would panic on, and macros that expand past the limits.
fn check_expansion(text: &str, defines: &[(String, String)]) -> Result<()> {
    let mut preprocessor = Preprocessor::new(text);
    for (name, replacement) in defines {
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        if !name.chars().all(is_word) || preprocessor.add_define(name, replacement).is_err() {
            let message = format!("`{name}={replacement}` is no macro that naga's GLSL takes");
            return Err(Error::usage(
                message,
                "give a name without parameters, and GLSL's tokens",
            ));
        }
    }
    let mut gauge = Gauge::default();
    // naga reports a fault in a directive when it gets there.
    for (count, token) in preprocessor.enumerate() {
        let span = match &token {
            Ok(token) => token.location,
            Err((_, location)) => *location,
        };
        let span = Span::new(span.start as usize, span.end as usize);
        if count == limits::HLSL_TOKENS {
            return fail(
                Code::Limit,
                span,
                format!("the macros expand to more than {count} tokens"),
            );
        }
        if let Ok(token) = token {
            gauge.take(piece(&token.value), span)?;
        }
    }
    Ok(())
}

fn piece(token: &TokenValue) -> Piece {
    match token {
        TokenValue::Punct(Punct::LeftParen | Punct::LeftBracket | Punct::LeftBrace) => Piece::Open,
        TokenValue::Punct(Punct::RightParen | Punct::RightBracket) => Piece::Close,
        TokenValue::Punct(Punct::RightBrace) => Piece::EndOfBlock,
        TokenValue::Punct(Punct::Semicolon) => Piece::EndOfStatement,
        TokenValue::Punct(Punct::Comma) => Piece::Comma,
        TokenValue::Punct(Punct::Question) => Piece::Branch,
        TokenValue::Punct(_) => Piece::Link,
        TokenValue::Ident(word) => Piece::of_word(word),
        _ => Piece::Operand,
    }
}

fn fault(error: &glsl::Error, text: &str) -> Diagnostic {
    let span = match error.kind {
        ErrorKind::EndOfFile => Span::new(text.trim_end().len(), text.trim_end().len()),
        _ => faults::span(error.meta),
    };
    let message = match &error.kind {
        ErrorKind::PreprocessorError(reason) => format!("the preprocessor stops here: {reason:?}"),
        kind => faults::sentence(&kind.to_string()),
    };
    let code = match error.kind {
        ErrorKind::NotImplemented(_) => Code::Unsupported,
        _ => Code::Invalid,
    };
    let fault = Diagnostic::error(code, message).at(span);
    let line = line_at(text, span);
    let is_on_line = |words: &[&str]| words.iter().any(|word| line.contains(word));
    match REMEDIES.iter().find(|(words, _)| is_on_line(words)) {
        Some(&(_, remedy)) => fault.help(remedy),
        None => fault,
    }
}

fn line_at(text: &str, span: Span) -> &str {
    if span == Span::NONE {
        return "";
    }
    let before = text.get(..span.start as usize);
    let line = before.and_then(|before| text.lines().nth(before.matches('\n').count()));
    line.unwrap_or_default()
}

//! naga's errors as diagnostics, at their places in the source.

use std::any::Any;

use naga::WithSpan;
use naga::valid::{EntryPointError, ValidationError};
use source::{Code, Diagnostic, Error, InlinedCalls, Result, Sources, Span};

use crate::options::Source;

pub fn span(span: naga::Span) -> Span {
    let range = span.to_range().unwrap_or_default();
    Span::new(range.start, range.end)
}

/// Turns spans into lines, or for SPIR-V into offsets.
pub fn locate(error: Error, source: Source) -> Error {
    match source {
        Source::Wgsl(text) | Source::Glsl(text) => error.located(text),
        Source::Spirv(_) => error.map(&|fault| {
            let span = std::mem::take(&mut fault.span);
            if span != Span::NONE {
                fault.offset = Some(span.start as usize);
            }
            fault.notes.clear();
        }),
    }
}

pub fn locate_warnings(warnings: &mut [Diagnostic], source: Source) {
    if let Source::Wgsl(text) | Source::Glsl(text) = source {
        let sources = Sources::new(text);
        for warning in warnings {
            warning.locate(&sources, &InlinedCalls::default());
        }
    }
}

/// The innermost place that the validator names, or else `fallback`.
pub fn place_of(error: &WithSpan<ValidationError>, fallback: Span) -> Span {
    let innermost = error.spans().filter(|(span, _)| span.is_defined()).last();
    innermost.map_or(fallback, |&(place, _)| span(place))
}

pub fn of_validation(error: &WithSpan<ValidationError>, code: Code, fallback: Span) -> Diagnostic {
    let fault = Diagnostic::error(code, reasons(error.as_inner())).at(place_of(error, fallback));
    match error.as_inner() {
        ValidationError::EntryPoint { source: EntryPointError::ForbiddenStageOperations, .. } => fault.help(
            "derivatives, `discard` and sampling without a level need a pixel shader, and barriers a compute shader",
        ),
        _ => fault,
    }
}

/// An error with its causes. The outer ones that only lead to the place are left out.
pub fn reasons(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    let mut reasons: Vec<String> = chain.map(|error| sentence(&error.to_string())).collect();
    let innermost = reasons.pop();
    reasons.retain(|reason| !reason.ends_with(" is invalid"));
    reasons.extend(innermost);
    reasons.join(": ")
}

/// naga's words in the style of ours: with a small first letter, and without the indices into its
/// arenas, such as `[12]`, which tell a user nothing.
pub fn sentence(text: &str) -> String {
    let is_handle = |word: &&str| {
        let index = word
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        index.is_some_and(|index| index.parse::<u32>().is_ok())
    };
    let words: Vec<&str> = text
        .split_whitespace()
        .filter(|word| !is_handle(word))
        .collect();
    let mut sentence = words.join(" ");
    if let [first, second, ..] = sentence.as_bytes()
        && first.is_ascii_uppercase()
        && !second.is_ascii_uppercase()
    {
        sentence[..1].make_ascii_lowercase();
    }
    sentence
}

pub fn of_panic<T>(payload: Box<dyn Any + Send>) -> Result<T> {
    let words = payload.downcast_ref::<String>().map(String::as_str);
    let words = words.or(payload.downcast_ref::<&str>().copied());
    let message = format!(
        "naga gave up on this input: {}",
        words.unwrap_or("no reason")
    );
    let remedy =
        "check the input with its language's validator; if it is valid, this is a bug in naga";
    Err(Diagnostic::error(Code::Unsupported, message)
        .help(remedy)
        .into())
}

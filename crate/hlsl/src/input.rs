//! The main file as people hand it over: perhaps pasted, and perhaps not HLSL at all.

use std::borrow::Cow;

use source::{Code, Diagnostic, Result, Setting, Span, fail};

/// How lines of LLVM text start, and lines of HLSL never do.
const LLVM_MARKERS: &[&str] = &[
    "; ModuleID = ",
    "target triple = \"",
    "target datalayout = \"",
    "define void @",
];

const GLSL_AND_WGSL_MARKERS: &[&str] =
    &["#version ", "@compute", "@vertex", "@fragment", "@group("];

const MARKDOWN_FENCES: &[&str] = &["```", "~~~"];

/// The HLSL in `text`. No byte moves, so a span in the result is a span in `text`.
pub fn admit(text: &str) -> Result<Cow<'_, str>> {
    source::check_size(text.len())?;
    source::check_is_text(text)?;
    if text.trim().is_empty() {
        return fail(Code::Empty, Span::NONE, "the input is empty");
    }
    if let Some(span) = find_line(text, LLVM_MARKERS) {
        let message = "the input looks like LLVM text, not HLSL";
        return Err(Diagnostic::error(Code::NotHlsl, message)
            .at(span)
            .help("give it the extension .ll, or state its language")
            .suggest(Setting::Language, Some("ll"))
            .into());
    }
    if let Some(span) = find_line(text, GLSL_AND_WGSL_MARKERS) {
        let message = "the input looks like GLSL or WGSL, not HLSL";
        let error = Diagnostic::error(Code::NotHlsl, message).at(span);
        return Err(error.help("translate it to HLSL first").into());
    }
    match find_line(text, MARKDOWN_FENCES) {
        Some(_) => source::tidy(text),
        None => Ok(text.into()),
    }
}

/// Where a line starts with one of `markers`. The search ends where a comment or a conditional
/// could hide such a line from the compiler.
fn find_line(text: &str, markers: &[&str]) -> Option<Span> {
    let mut end = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        end += line.len();
        let words = line.trim_start();
        if let Some(marker) = markers.iter().find(|&marker| words.starts_with(marker)) {
            let start = end - words.len();
            return Some(Span::new(start, start + marker.len()));
        }
        let is_conditional = words
            .strip_prefix('#')
            .is_some_and(|directive| directive.trim_start().starts_with("if"));
        if is_conditional || line.contains("/*") || words.trim_end().ends_with('\\') {
            break;
        }
    }
    None
}

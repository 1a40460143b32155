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

/// The other languages that are compiled: each one's title, its name as an option and an extension,
/// and its markers.
const OTHER_LANGUAGES: &[(&str, &str, &[&str])] = &[
    ("LLVM text", "ll", LLVM_MARKERS),
    ("GLSL", "glsl", &["#version "]),
    (
        "WGSL",
        "wgsl",
        &["@compute", "@vertex", "@fragment", "@group("],
    ),
];

const MARKDOWN_FENCES: &[&str] = &["```", "~~~"];

/// The HLSL in `text`. No byte moves, so a span in the result is a span in `text`.
pub fn admit(text: &str) -> Result<Cow<'_, str>> {
    source::check_size(text.len())?;
    source::check_is_text(text)?;
    if text.trim().is_empty() {
        return fail(Code::Empty, Span::NONE, "the input is empty");
    }
    let lines = certain_lines(text);
    for &(title, name, markers) in OTHER_LANGUAGES {
        if let Some(span) = find_line(&lines, markers) {
            let message = format!("the input looks like {title}, not HLSL");
            return Err(Diagnostic::error(Code::NotHlsl, message)
                .at(span)
                .help(format!(
                    "give it the extension .{name}, or state its language"
                ))
                .suggest(Setting::Language, Some(name))
                .into());
        }
    }
    match find_line(&lines, MARKDOWN_FENCES) {
        Some(_) => source::tidy(text),
        None => Ok(text.into()),
    }
}

/// The offset and the text of each line, without its indentation. They end where a comment or a
/// conditional could hide a line from the compiler.
fn certain_lines(text: &str) -> Vec<(usize, &str)> {
    let mut lines = Vec::new();
    let mut end = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        end += line.len();
        let words = line.trim_start();
        lines.push((end - words.len(), words));
        let is_conditional = words
            .strip_prefix('#')
            .is_some_and(|directive| directive.trim_start().starts_with("if"));
        if is_conditional || line.contains("/*") || words.trim_end().ends_with('\\') {
            break;
        }
    }
    lines
}

/// Where the first line starts with one of `markers`.
fn find_line(lines: &[(usize, &str)], markers: &[&str]) -> Option<Span> {
    lines.iter().find_map(|&(start, words)| {
        let marker = markers.iter().find(|&marker| words.starts_with(marker))?;
        Some(Span::new(start, start + marker.len()))
    })
}

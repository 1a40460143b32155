//! A module as text in which each line leads to its source.

use ir::{Module, text};
use rustc_hash::FxHashMap;
use source::{Error, Sources, Span};

use super::graph::{Graph, graphs};

/// The module as text for comparing one pass with the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// The text. Values and metadata keep their numbers from pass to pass, and new values are named
    /// like `%t12`.
    pub text: String,
    /// For each line of the text, the line of the source that it came from, counted from 1.
    pub source_lines: Vec<Option<u32>>,
    /// For each line of the text that came from another file than the main one, that file's index
    /// in `files`.
    pub source_files: Vec<Option<usize>>,
    /// The names of those other files.
    pub files: Vec<String>,
    /// The control flow graph of each function that has a body.
    pub graphs: Vec<Graph>,
}

impl Listing {
    pub(crate) fn of(module: &Module, sources: &Sources) -> Listing {
        let (text, spans) = match text::listing(module) {
            Ok(listing) => listing,
            Err(error) => (comment(error), vec![Span::NONE]),
        };
        let known_spans = spans
            .iter()
            .map(|&span| (span != Span::NONE).then_some(span));
        let mut files = Vec::new();
        let mut indices = FxHashMap::default();
        let file_index = |span: Option<Span>| {
            let name = sources.file_name(span?)?;
            Some(*indices.entry(name).or_insert_with(|| {
                files.push(name.to_owned());
                files.len() - 1
            }))
        };
        let source_files = known_spans.clone().map(file_index).collect();
        Listing {
            graphs: graphs(module, &text),
            text,
            source_lines: known_spans.map(|span| Some(sources.line(span?))).collect(),
            source_files,
            files,
        }
    }
}

/// An error's messages as lines of comment.
pub fn comment(error: Error) -> String {
    error
        .diagnostics()
        .iter()
        .map(|diagnostic| format!("; {}\n", diagnostic.message))
        .collect()
}

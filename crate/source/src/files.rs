//! The texts of one compilation, in which spans are turned into locations.

use std::borrow::Cow;
use std::sync::OnceLock;

use line_index::{LineIndex, TextSize, WideEncoding};

use crate::line_endings::with_line_feeds;
use crate::location::Location;
use crate::span::{FileId, Span};

/// How many characters of a long line are shown on each side of the column.
const EXCERPT_CONTEXT: usize = 100;

/// The main input, and the files that it includes.
pub struct Sources<'a> {
    files: Vec<File<'a>>,
}

struct File<'a> {
    name: Option<String>,
    text: Cow<'a, str>,
    /// Made on first use, since most compilations report nothing.
    lines: OnceLock<LineIndex>,
}

impl<'a> Sources<'a> {
    pub fn new(main: &'a str) -> Sources<'a> {
        Sources {
            files: vec![File::new(None, main.into())],
        }
    }

    pub fn add(&mut self, name: String, text: Cow<'a, str>) -> FileId {
        self.files.push(File::new(Some(name), text));
        FileId(self.files.len() as u32 - 1)
    }

    /// The line on which `span` starts, counted from 1.
    pub fn line(&self, span: Span) -> u32 {
        let file = self.file(span);
        let start = file.boundary(span.start);
        file.lines().line_col(TextSize::new(start as u32)).line + 1
    }

    pub fn location(&self, span: Span) -> Location {
        let file = self.file(span);
        let start = file.boundary(span.start);
        let position = file.lines().line_col(TextSize::new(start as u32));
        let column = |units| {
            let wide = file.lines().to_wide(units, position);
            wide.map_or(1, |wide| wide.col + 1)
        };

        let before = &file.text[start - position.col as usize..start];
        let after = file.text[start..]
            .split(['\r', '\n'])
            .next()
            .unwrap_or_default();
        let length = file.boundary(span.end).saturating_sub(start);
        let marked = &after[..length.min(after.len())];
        let shown_before = last_characters(before);
        let shown_after = first_characters(after);
        let marked_bytes = marked.len().min(shown_after.len());
        Location {
            file: file.name.clone(),
            line: position.line + 1,
            column: column(WideEncoding::Utf32),
            utf16_column: column(WideEncoding::Utf16),
            utf16_length: marked.encode_utf16().count() as u32,
            excerpt: format!("{shown_before}{shown_after}"),
            marked: shown_before.len()..shown_before.len() + marked_bytes,
        }
    }

    fn file(&self, span: Span) -> &File<'a> {
        &self.files[span.file.0 as usize]
    }
}

impl<'a> File<'a> {
    fn new(name: Option<String>, text: Cow<'a, str>) -> File<'a> {
        File {
            name,
            text,
            lines: OnceLock::new(),
        }
    }

    fn lines(&self) -> &LineIndex {
        self.lines
            .get_or_init(|| LineIndex::new(&with_line_feeds(&self.text)))
    }

    /// The start of the character that holds byte `offset`, or the end of the text.
    fn boundary(&self, offset: u32) -> usize {
        let offset = self.text.len().min(offset as usize);
        (0..=offset)
            .rfind(|&at| self.text.is_char_boundary(at))
            .unwrap_or(0)
    }
}

fn first_characters(text: &str) -> &str {
    text.char_indices()
        .nth(EXCERPT_CONTEXT)
        .map_or(text, |(end, _)| &text[..end])
}

fn last_characters(text: &str) -> &str {
    text.char_indices()
        .nth_back(EXCERPT_CONTEXT - 1)
        .map_or(text, |(start, _)| &text[start..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_utf16_units_after_any_line_ending() {
        let sources = Sources::new("😀é x\r\n\ny😀\r\nz\rw");
        let place = |start, end| {
            let at = sources.location(Span::new(start, end));
            (at.line, at.column, at.utf16_column, at.utf16_length)
        };
        assert_eq!(place(11, 20), (3, 1, 1, 3));
        assert_eq!(place(7, 8), (1, 4, 5, 1));
        assert_eq!(place(4, 6), (1, 2, 3, 1));
        assert_eq!(place(99, 99), (5, 2, 2, 0));
    }

    #[test]
    fn a_long_line_is_shown_around_the_column() {
        let text = format!("\n{}{}", "é".repeat(300), "b".repeat(300));
        let at = Sources::new(&text).location(Span::new(601, 603));
        assert_eq!(at.excerpt, "é".repeat(100) + &"b".repeat(100));
        assert_eq!(at.marked, 200..202);
    }
}

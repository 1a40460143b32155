//! The texts of one compilation, in which spans are turned into locations.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use line_index::{LineIndex, TextSize, WideEncoding};
use rustc_hash::FxHashSet;

use crate::limits;
use crate::line_endings::with_line_feeds;
use crate::location::Location;
use crate::origins::{Origins, Renumbering};
use crate::span::{FileId, Span};

/// How many characters of a long line are shown on each side of the column.
const EXCERPT_CONTEXT: usize = 100;

/// The main input, and the files that it includes.
pub struct Sources<'a> {
    files: Vec<File<'a>>,
}

struct File<'a> {
    name: Option<String>,
    text: Text<'a>,
    /// Made on first use, since most compilations report nothing.
    lines: OnceLock<LineIndex>,
    origins: Origins,
}

/// A file that is included many times has one text.
enum Text<'a> {
    Borrowed(&'a str),
    Shared(Arc<str>),
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Text::Borrowed(text) => text,
            Text::Shared(text) => text,
        }
    }
}

impl<'a> Sources<'a> {
    pub fn new(main: &'a str) -> Sources<'a> {
        Sources {
            files: vec![File::new(None, Text::Borrowed(main))],
        }
    }

    /// Copies each text that is borrowed.
    pub fn into_owned(self) -> Sources<'static> {
        let owned = |file: File| File {
            name: file.name,
            text: Text::Shared(match file.text {
                Text::Borrowed(text) => text.into(),
                Text::Shared(text) => text,
            }),
            lines: file.lines,
            origins: file.origins,
        };
        Sources {
            files: self.files.into_iter().map(owned).collect(),
        }
    }

    /// Adds a file that the `#include` at `span` brings.
    pub fn add_included(&mut self, name: String, text: Arc<str>, span: Span) -> FileId {
        let mut file = File::new(Some(name), Text::Shared(text));
        file.origins.included_at = Some(span);
        self.files.push(file);
        FileId(self.files.len() as u32 - 1)
    }

    /// Records a `#line` at `span`, which gives the next line a number and perhaps a file's name.
    pub fn renumber_after(&mut self, span: Span, stated: u32, name: Option<String>) {
        let actual = self.actual_line(span) + 1;
        let marks = &mut self.files[span.file.0 as usize].origins.renumberings;
        let file = name.or_else(|| marks.last()?.file.clone());
        marks.push(Renumbering {
            actual,
            stated,
            file,
        });
    }

    /// Records that the macro defined at `definition` was expanded at `span`.
    pub fn note_expansion(&mut self, span: Span, definition: Span) {
        let expansions = &mut self.files[span.file.0 as usize].origins.expansions;
        let definitions = expansions.entry(span.start).or_default();
        if definitions.len() < limits::INLINING_NOTES && !definitions.contains(&definition) {
            definitions.push(definition);
        }
    }

    /// The definitions of the macros that made the code at `span`.
    pub fn macros_at(&self, span: Span) -> &[Span] {
        let expansions = &self.file(span).origins.expansions;
        expansions.get(&span.start).map_or(&[], Vec::as_slice)
    }

    /// The includes that lead to the file of `span`, from the innermost outwards.
    pub fn includes_of(&self, span: Span) -> impl Iterator<Item = Span> {
        let included_at = |span: &Span| self.file(*span).origins.included_at;
        std::iter::successors(included_at(&span), included_at)
    }

    /// The line on which `span` starts, as any `#line` has numbered it.
    pub fn line(&self, span: Span) -> u32 {
        self.file(span).origins.stated_line(self.actual_line(span))
    }

    /// The name of the file of `span`, as any `#line` has stated it. The main input has none.
    pub fn file_name(&self, span: Span) -> Option<&str> {
        let file = self.file(span);
        let mark = file.origins.renumbering(self.actual_line(span));
        let stated = mark.and_then(|mark| mark.file.as_deref());
        stated.or(file.name.as_deref())
    }

    /// The line of its file on which `span` starts, counted from 1.
    pub fn actual_line(&self, span: Span) -> u32 {
        let file = self.file(span);
        let start = file.boundary(span.start);
        file.lines().line_col(TextSize::new(start as u32)).line + 1
    }

    /// The byte of its line at which `span` starts, counted from 1.
    pub fn byte_column(&self, span: Span) -> u32 {
        let file = self.file(span);
        let start = file.boundary(span.start);
        file.lines().line_col(TextSize::new(start as u32)).col + 1
    }

    /// The name and the text of each file, once each. The main input is the first, and has no name.
    pub fn texts(&self) -> impl Iterator<Item = (Option<&str>, &str)> {
        let mut seen = FxHashSet::default();
        let all = self.files.iter();
        all.map(|file| (file.name.as_deref(), &*file.text))
            .filter(move |&(name, _)| seen.insert(name))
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
            file: self.file_name(span).map(String::from),
            line: file.origins.stated_line(position.line + 1),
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
    fn new(name: Option<String>, text: Text<'a>) -> File<'a> {
        File {
            name,
            text,
            lines: OnceLock::new(),
            origins: Origins::default(),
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

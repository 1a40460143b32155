//! From byte spans to lines, columns and excerpts.

use super::{Diagnostic, Span};
use crate::census;

/// Characters of a long line shown on each side of the column.
const CONTEXT: usize = 100;

/// A place in a text. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The line.
    pub line: u32,
    /// The column, in characters.
    pub column: u32,
    /// The column in UTF-16 units, as JavaScript and editors count.
    pub utf16_column: u32,
    /// How many UTF-16 units of the line are marked.
    pub utf16_length: u32,
    /// The line, or the part of it around the column, with a line of carets below.
    pub excerpt: String,
}

/// Turns spans into locations in `source`, in one walk over it. One that is already located, in another text, stays.
pub fn locate(diagnostics: &mut [Diagnostic], source: &str) {
    let mut walk = Walk { source, ..Walk::default() };
    let lacks_place = |diagnostic: &&mut Diagnostic| diagnostic.location.is_none() && diagnostic.span != Span::NONE;
    // There are at most a hundred, and a sort would add more code than it saves time.
    while let Some(first) = diagnostics.iter_mut().filter(lacks_place).min_by_key(|diagnostic| diagnostic.span.start) {
        first.location = Some(walk.location(first.span));
    }
}

/// A byte of the source, with its line and columns counted from 0.
#[derive(Default)]
struct Walk<'a> {
    source: &'a str,
    at: usize,
    line: usize,
    column: usize,
    utf16_column: usize,
}

impl Walk<'_> {
    fn boundary(&self, at: u32) -> usize {
        (0..=self.source.len().min(at as usize)).rfind(|&at| self.source.is_char_boundary(at)).unwrap_or(0)
    }

    fn advance(&mut self, to: usize) {
        let mut passed = &self.source[self.at..to];
        if let Some(last) = memchr::memrchr(b'\n', passed.as_bytes()) {
            (self.line, self.column, self.utf16_column) = (self.line + census::count(passed.as_bytes(), b'\n'), 0, 0);
            passed = &passed[last + 1..];
        }
        let (characters, units) = census::lengths(passed);
        (self.at, self.column, self.utf16_column) = (to, self.column + characters, self.utf16_column + units);
    }

    fn location(&mut self, span: Span) -> Location {
        self.advance(self.boundary(span.start));
        let marked = &self.source[self.at..self.boundary(span.end).max(self.at)];
        let line_end = memchr::memchr2(b'\r', b'\n', marked.as_bytes()).unwrap_or(marked.len());
        let (characters, units) = census::lengths(&marked[..line_end]);

        let (before, indent) = (&self.source[..self.at], self.column.min(CONTEXT));
        let first = before.char_indices().rev().take(indent).last().map_or(self.at, |(at, _)| at);
        let after = self.source[self.at..].chars().take(CONTEXT).take_while(|c| !matches!(c, '\r' | '\n'));
        let mut excerpt: String =
            before[first..].chars().chain(after).map(|c| if c == '\t' { ' ' } else { c }).collect();
        excerpt.extend(["\n", &" ".repeat(indent), &"^".repeat(characters.clamp(1, CONTEXT))]);
        Location {
            line: self.line as u32 + 1,
            column: self.column as u32 + 1,
            utf16_column: self.utf16_column as u32 + 1,
            utf16_length: units as u32,
            excerpt,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn locations<const N: usize>(source: &str, spans: [(usize, usize); N]) -> [Location; N] {
        let mut diagnostics = spans.map(|(start, end)| Diagnostic::error("", "").at(Span::new(start, end)));
        locate(&mut diagnostics, source);
        diagnostics.map(|diagnostic| diagnostic.location.unwrap())
    }

    #[test]
    fn columns_count_characters_and_utf16_units_in_any_order_of_spans() {
        let found = locations("😀é x\r\n\ny😀\r\nz", [(11, 20), (7, 8), (4, 6), (7, 8), (99, 99)]);
        let found = found.map(|at| (at.line, at.column, at.utf16_column, at.utf16_length));
        assert_eq!(found, [(3, 1, 1, 3), (1, 4, 5, 1), (1, 2, 3, 1), (1, 4, 5, 1), (4, 2, 2, 0)]);
    }

    #[test]
    fn a_long_line_is_shown_around_the_column() {
        let [at] = locations(&["\n", &"é".repeat(300), &"b".repeat(300)].concat(), [(601, 603)]);
        assert_eq!(at.excerpt, ["é".repeat(100), "b".repeat(100), "\n".into(), " ".repeat(100), "^^".into()].concat());
    }
}

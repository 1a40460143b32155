//! Errors and warnings: made with a byte span, and given a line and column once, at the edge of the library.

use std::fmt::{self, Write};

use crate::limits;

pub type Result<T> = std::result::Result<T, Error>;

/// A range of bytes in the source text. The default means "nowhere".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const NONE: Span = Span { start: 0, end: 0 };

    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }
}

/// Whether a diagnostic stops the compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// Nothing is written.
    Error,
    /// The output is written, but may not be what was meant.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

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

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the compilation.
    pub severity: Severity,
    /// The kind of fault, such as `syntax`. A validator finding has Microsoft's rule name.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// The remedy, where there is one.
    pub help: Option<String>,
    /// Where in a text input.
    pub location: Option<Location>,
    /// Where in a binary input, in bytes.
    pub offset: Option<usize>,
    pub(crate) span: Span,
}

impl Diagnostic {
    #[cold]
    pub(crate) fn error(code: &'static str, message: impl Into<String>) -> Diagnostic {
        let (severity, message) = (Severity::Error, message.into());
        Diagnostic { severity, code, message, help: None, location: None, offset: None, span: Span::NONE }
    }

    pub(crate) fn warning(code: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(code, message) }
    }

    pub(crate) fn at(self, span: Span) -> Diagnostic {
        Diagnostic { span, ..self }
    }

    pub(crate) fn at_byte(self, offset: usize) -> Diagnostic {
        Diagnostic { offset: Some(offset), ..self }
    }

    pub(crate) fn help(self, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic { help: Some(remedy.into()), ..self }
    }

    /// Turns the span into a location in `source`. One that is already located, in another text, stays.
    pub(crate) fn locate(&mut self, source: &str) {
        if self.location.is_none() && self.span != Span::NONE {
            self.location = Some(Location::find(source, self.span));
        }
    }

    /// The diagnostic as the command line prints it: `file:line:column`, the source line, a caret and the remedy.
    pub fn render(&self, filename: &str) -> String {
        let mut text = String::from(filename);
        let _ = match (&self.location, self.offset) {
            (Some(at), _) => write!(text, ":{}:{}", at.line, at.column),
            (None, Some(offset)) => write!(text, ": byte {offset}"),
            (None, None) => Ok(()),
        };
        let _ = writeln!(text, ": {}: {} [{}]", self.severity.name(), self.message, self.code);
        for line in self.location.iter().flat_map(|at| at.excerpt.lines()) {
            let _ = writeln!(text, "  {line}");
        }
        if let Some(help) = &self.help {
            let _ = writeln!(text, "  help: {help}");
        }
        // The input's own control characters must not drive the user's terminal.
        text.chars().map(|c| if c.is_control() && c != '\n' { '\u{fffd}' } else { c }).collect()
    }
}

impl Location {
    /// Characters of a long line shown on each side of the column.
    const CONTEXT: usize = 100;

    fn find(source: &str, span: Span) -> Location {
        let boundary =
            |at: u32| (0..=source.len().min(at as usize)).rfind(|&i| source.is_char_boundary(i)).unwrap_or(0);
        let start = boundary(span.start);
        let line_start = source[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = source[start..].find(['\r', '\n']).map_or(source.len(), |at| start + at);
        let (before, after) = (&source[line_start..start], &source[start..line_end]);
        let marked = &source[start..boundary(span.end).clamp(start, line_end)];

        let column = before.chars().count();
        let hidden = column.saturating_sub(Self::CONTEXT);
        let shown = before.chars().skip(hidden).chain(after.chars().take(Self::CONTEXT));
        let mut excerpt: String = shown.map(|c| if c == '\t' { ' ' } else { c }).collect();
        excerpt.push('\n');
        excerpt.push_str(&" ".repeat(column - hidden));
        excerpt.push_str(&"^".repeat(marked.chars().count().clamp(1, Self::CONTEXT)));
        Location {
            line: source[..start].bytes().filter(|&byte| byte == b'\n').count() as u32 + 1,
            column: column as u32 + 1,
            utf16_column: before.encode_utf16().count() as u32 + 1,
            utf16_length: marked.encode_utf16().count() as u32,
            excerpt,
        }
    }
}

/// Why an input was refused: at least one error, with any warnings found on the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<[Diagnostic]>);

impl Error {
    /// Everything found, in order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    /// Every diagnostic as the command line prints it.
    pub fn render(&self, filename: &str) -> String {
        self.0.iter().map(|diagnostic| diagnostic.render(filename)).collect()
    }

    /// Fails with all of `found`, if there are any.
    pub(crate) fn unless_empty(mut found: Vec<Diagnostic>) -> Result<()> {
        found.truncate(limits::DIAGNOSTICS);
        if found.is_empty() { Ok(()) } else { Err(Error(found.into())) }
    }

    /// For a module that was read from bitcode, whose spans are byte offsets. `start` is for what has no place.
    pub(crate) fn at_bytes(mut self, start: usize) -> Error {
        for diagnostic in &mut self.0 {
            diagnostic.offset.get_or_insert(start.max(std::mem::take(&mut diagnostic.span).start as usize));
        }
        self
    }

    /// The same faults, as breaches of one rule.
    pub(crate) fn with_code(mut self, code: &'static str) -> Error {
        self.0.iter_mut().for_each(|diagnostic| diagnostic.code = code);
        self
    }

    pub(crate) fn located(self, source: &str) -> Error {
        self.map(&|diagnostic| diagnostic.locate(source))
    }

    pub(crate) fn map(mut self, edit: &dyn Fn(&mut Diagnostic)) -> Error {
        self.0.iter_mut().for_each(edit);
        self
    }
}

impl From<Diagnostic> for Error {
    #[cold]
    fn from(diagnostic: Diagnostic) -> Error {
        Error(Box::new([diagnostic]))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.render("input").trim_end())
    }
}

impl std::error::Error for Error {}

/// An `Err` with one error: `fail(code, span, message)`.
pub fn fail<T>(code: &'static str, span: Span, message: impl Into<String>) -> Result<T> {
    Err(Diagnostic::error(code, message).at(span).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagnostic_shows_line_caret_and_remedy() {
        let mut diagnostic = Diagnostic::error("syntax", "no such type").at(Span::new(9, 12)).help("write i32");
        diagnostic.locate("one\r\n\tx: int\r\n");
        let expected = "a.ll:2:5: error: no such type [syntax]\n   x: int\n      ^^^\n  help: write i32\n";
        assert_eq!(diagnostic.render("a.ll"), expected);
    }

    #[test]
    fn columns_count_characters_and_utf16_units() {
        let at = Location::find("😀é x", Span::new(7, 8));
        assert_eq!((at.column, at.utf16_column, at.utf16_length), (4, 5, 1));
    }

    #[test]
    fn control_characters_do_not_reach_the_terminal() {
        assert!(!Diagnostic::error("syntax", "bad \x1b[2J").render("a.ll").contains('\x1b'));
    }
}

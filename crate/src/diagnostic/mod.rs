//! Errors and warnings: made with a byte span, and given a line and column once, at the edge of the library.

mod location;

use std::fmt::{self, Write};

use crate::limits;
pub use location::{Location, locate};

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

    pub(crate) fn located(mut self, source: &str) -> Error {
        locate(&mut self.0, source);
        self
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
        let error = Error::from(Diagnostic::error("syntax", "no such type").at(Span::new(9, 12)).help("write i32"));
        let expected = "a.ll:2:5: error: no such type [syntax]\n   x: int\n      ^^^\n  help: write i32\n";
        assert_eq!(error.located("one\r\n\tx: int\r\n").render("a.ll"), expected);
    }

    #[test]
    fn control_characters_do_not_reach_the_terminal() {
        assert!(!Diagnostic::error("syntax", "bad \x1b[2J").render("a.ll").contains('\x1b'));
    }
}

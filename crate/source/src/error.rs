//! The error type of every function that reads or compiles.

use std::fmt;

use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::files::Sources;
use crate::inlining::InlinedCalls;
use crate::limits;
use crate::span::Span;

pub type Result<T> = std::result::Result<T, Error>;

/// Why an input was refused: at least one error, with any warnings found on the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<[Diagnostic]>);

impl Error {
    /// The errors in order, and then the warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    /// Every diagnostic as the command line prints it.
    pub fn render(&self, filename: &str) -> String {
        self.0
            .iter()
            .map(|diagnostic| diagnostic.render(filename))
            .collect()
    }
}

// These are for the crates of dxil-prep, and no part of its stable interface.
#[doc(hidden)]
impl Error {
    /// A fault in the options or the command line, whatever the input is.
    pub fn usage(message: impl Into<String>, remedy: impl Into<String>) -> Error {
        Diagnostic::error(Code::Usage, message).help(remedy).into()
    }

    /// Fails with all of `found`, if there are any.
    pub fn unless_empty(mut found: Vec<Diagnostic>) -> Result<()> {
        found.truncate(limits::DIAGNOSTICS);
        if found.is_empty() {
            Ok(())
        } else {
            Err(Error(found.into()))
        }
    }

    /// Whether the first fault is of this kind.
    pub fn is(&self, code: Code) -> bool {
        self.0[0].is(code)
    }

    /// Changes each diagnostic.
    pub fn map(mut self, edit: &dyn Fn(&mut Diagnostic)) -> Error {
        for diagnostic in &mut self.0 {
            edit(diagnostic);
        }
        self
    }

    /// Puts warnings after the errors.
    pub fn with_warnings(self, warnings: &[Diagnostic]) -> Error {
        let all = self.0.into_iter().chain(warnings.iter().cloned());
        Error(all.take(limits::DIAGNOSTICS).collect())
    }

    /// Gives the main input's name to the locations in it.
    pub fn in_file(self, name: &str) -> Error {
        self.map(&|diagnostic| {
            let notes = diagnostic.notes.iter_mut().map(|note| &mut note.location);
            for location in notes.chain([&mut diagnostic.location]).flatten() {
                location.file.get_or_insert_with(|| name.into());
            }
        })
    }

    /// Gives every diagnostic this code.
    pub fn with_code(self, code: Code) -> Error {
        self.map(&|diagnostic| diagnostic.code = code.name())
    }

    /// Turns spans into lines and columns.
    pub fn located_in(self, sources: &Sources, calls: &InlinedCalls) -> Error {
        self.map(&|diagnostic| diagnostic.locate(sources, calls))
    }

    /// Turns spans into lines and columns of `text`, which is the only file, with nothing inlined.
    pub fn located(self, text: &str) -> Error {
        self.located_in(&Sources::new(text), &InlinedCalls::default())
    }

    /// Turns spans into offsets in a binary file. A fault that has no place gets `fallback`.
    pub fn at_bytes(self, fallback: usize) -> Error {
        self.map(&|diagnostic| {
            let span = std::mem::take(&mut diagnostic.span);
            diagnostic
                .offset
                .get_or_insert(fallback.max(span.start as usize));
        })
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

/// Fails with one error.
pub fn fail<T>(code: Code, span: Span, message: impl Into<String>) -> Result<T> {
    Err(Diagnostic::error(code, message).at(span).into())
}

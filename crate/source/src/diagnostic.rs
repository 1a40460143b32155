//! One error or warning.

use crate::code::Code;
use crate::files::Sources;
use crate::inlining::InlinedCalls;
use crate::limits;
use crate::location::Location;
use crate::span::Span;
use crate::suggestion::{Command, Interface, Setting, Suggestion, spell_remedy};

/// Whether a diagnostic stops the compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// Nothing is written.
    Error,
    /// The output is written and is right, but may not be what was meant.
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
    /// The remedy, where there is one: the advice, followed by the suggestions as they are typed.
    pub help: Option<String>,
    /// The remedy in words alone, for an interface that shows the suggestions in its own way.
    pub advice: Option<String>,
    /// The options and commands that the remedy names.
    pub suggestions: Vec<Suggestion>,
    /// Where in a text input.
    pub location: Option<Location>,
    /// Where in a binary input, in bytes.
    pub offset: Option<usize>,
    /// Other places that bear on it.
    pub notes: Vec<Note>,
    #[doc(hidden)]
    pub span: Span,
}

/// A further place that a diagnostic points at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What is there.
    pub message: String,
    /// Where it is.
    pub location: Option<Location>,
    span: Span,
}

impl Diagnostic {
    /// Spells the options and commands in its `help` for `interface`.
    /// They start out as the command line's.
    pub fn spelled_for(self, interface: Interface) -> Diagnostic {
        let help = self
            .advice
            .as_ref()
            .map(|advice| spell_remedy(advice, &self.suggestions, interface));
        Diagnostic { help, ..self }
    }
}

// These are for the crates of dxil-prep, and no part of its stable interface.
#[doc(hidden)]
impl Diagnostic {
    #[cold]
    pub fn error(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            code: code.name(),
            message: message.into(),
            help: None,
            advice: None,
            suggestions: Vec::new(),
            location: None,
            offset: None,
            notes: Vec::new(),
            span: Span::NONE,
        }
    }

    pub fn warning(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Warning,
            ..Diagnostic::error(code, message)
        }
    }

    pub fn is(&self, code: Code) -> bool {
        self.code == code.name()
    }

    pub fn at(self, span: Span) -> Diagnostic {
        Diagnostic { span, ..self }
    }

    pub fn at_byte(self, offset: usize) -> Diagnostic {
        Diagnostic {
            offset: Some(offset),
            ..self
        }
    }

    /// Points at a second place, such as an earlier definition.
    pub fn note(mut self, span: Span, message: impl Into<String>) -> Diagnostic {
        if span != Span::NONE {
            self.notes.push(Note {
                message: message.into(),
                location: None,
                span,
            });
        }
        self
    }

    /// The remedy in words. It names no flag or command: `suggest` and `suggest_command` add those.
    pub fn help(self, advice: impl Into<String>) -> Diagnostic {
        Diagnostic {
            advice: Some(advice.into()),
            ..self
        }
        .spelled_for(Interface::CommandLine)
    }

    /// Names an option after the advice.
    pub fn suggest(mut self, setting: Setting, value: Option<&str>) -> Diagnostic {
        self.suggestions
            .push(Suggestion::Set(setting, value.map(String::from)));
        self.spelled_for(Interface::CommandLine)
    }

    /// Names a command after the advice.
    pub fn suggest_command(mut self, command: Command) -> Diagnostic {
        self.suggestions.push(Suggestion::Use(command));
        self.spelled_for(Interface::CommandLine)
    }

    /// Turns its spans into locations, and notes the macros, calls and includes that lead there.
    /// A diagnostic that is already located, in another text, stays as it is.
    pub fn locate(&mut self, sources: &Sources, calls: &InlinedCalls) {
        if self.location.is_some() || self.span == Span::NONE {
            return;
        }
        self.location = Some(sources.location(self.span));
        let macros = sources
            .macros_at(self.span)
            .iter()
            .map(|&span| (span, "in the expansion of this macro"));
        let calls = calls
            .of(self.span)
            .map(|span| (span, "inlined at this call"));
        let includes = sources
            .includes_of(self.span)
            .map(|span| (span, "included here"));
        let origins = macros
            .chain(calls)
            .chain(includes)
            .filter(|&(span, _)| span != Span::NONE);
        for (span, message) in origins.take(limits::INLINING_NOTES) {
            self.notes.push(Note {
                message: message.into(),
                location: None,
                span,
            });
        }
        for note in &mut self.notes {
            note.location = Some(sources.location(note.span));
        }
    }
}

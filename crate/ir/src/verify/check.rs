//! The outcome of checking one rule.

use source::{Code, Result, Span, fail};

/// What is wrong, before it is known where.
pub type Check<T = ()> = Result<T>;

pub fn fault<T>(message: impl Into<String>) -> Check<T> {
    fail(Code::InvalidIr, Span::NONE, message)
}

pub fn require(holds: bool, rule: &str) -> Check {
    if holds { Ok(()) } else { fault(rule) }
}

pub trait At<T> {
    /// Gives a fault its place.
    fn at(self, span: Span) -> Result<T>;
}

impl<T> At<T> for Check<T> {
    fn at(self, span: Span) -> Result<T> {
        self.map_err(|error| error.map(&|fault| fault.span = span))
    }
}

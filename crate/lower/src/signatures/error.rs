//! The errors of this pass, which share one code.

use source::{Code, Diagnostic, Span};

pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Signature, message).at(span)
}

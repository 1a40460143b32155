//! The errors of `dxil-translate-metadata`, which share one code.

use source::{Code, Diagnostic, Span};

pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Metadata, message).at(span)
}

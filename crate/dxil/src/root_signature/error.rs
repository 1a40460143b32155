//! The errors that every form of a root signature shares.

use source::{Code, Diagnostic, Span, limits};

pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::RootSignature, message).at(span)
}

pub fn too_many_elements() -> String {
    let limit = limits::ROOT_SIGNATURE_ELEMENTS;
    format!("the root signature has more than {limit} elements")
}

//! Tells whose fault it is when the HLSL that naga wrote does not compile.

use source::{Code, Diagnostic, Error, Severity};

/// The faults that valid HLSL can have, through the caller's choices or through its size.
const CALLERS_FAULTS: [Code; 6] = [
    Code::Usage,
    Code::UnknownPass,
    Code::Limit,
    Code::Signature,
    Code::RootSignature,
    Code::Io,
];

/// Puts an error into the HLSL, which is called `name`, and owns up to it unless it is the caller's.
pub fn in_translated_hlsl(error: Error, name: &str) -> Error {
    error.in_file(name).map(&|fault| {
        let is_callers = CALLERS_FAULTS.into_iter().any(|code| fault.is(code));
        if fault.severity == Severity::Error && !is_callers {
            *fault = owned_up_to(fault);
        }
    })
}

fn owned_up_to(fault: &Diagnostic) -> Diagnostic {
    let message = format!(
        "dxil-prep refuses the HLSL that naga wrote, which is a bug in dxil-prep and not in the shader: {}",
        fault.message
    );
    let mut bug = Diagnostic::error(Code::Internal, message).help("report it, with the shader");
    bug.location = fault.location.clone();
    bug.notes = fault.notes.clone();
    bug
}

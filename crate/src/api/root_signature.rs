//! A root signature in a container of its own.

use dxil::root_signature::{RootSignature, RootSignatureVersion};
use source::{Code, Diagnostic, InlinedCalls, Result, Sources};

use super::output::Output;

/// Compiles an HLSL root signature string to a signed container, as DXC's target `rootsig_1_1`
/// does.
///
/// ```
/// use dxil_prep::{RootSignatureVersion, compile_root_signature};
///
/// let output = compile_root_signature("CBV(b0), DescriptorTable(SRV(t0))", RootSignatureVersion::V1_1)?;
/// assert!(output.bytes.starts_with(b"DXBC"));
/// # Ok::<(), dxil_prep::Error>(())
/// ```
pub fn compile_root_signature(source: &str, version: RootSignatureVersion) -> Result<Output> {
    let parsed = source::tidy(source).and_then(|tidied| RootSignature::parse(&tidied, version));
    let signature = parsed.map_err(|error| error.located(source))?;
    let mut warnings = Vec::new();
    warnings.extend(signature.size_warning());
    if source.trim().is_empty() {
        let message = "the input is empty, so the root signature has no parameters";
        warnings.push(Diagnostic::warning(Code::Empty, message));
    }
    let sources = Sources::new(source);
    for warning in &mut warnings {
        warning.locate(&sources, &InlinedCalls::default());
    }
    Ok(Output {
        bytes: container::write_root_signature(&signature.write()),
        warnings,
        report: String::new(),
        dependencies: Vec::new(),
        translation: None,
    })
}

//! What a compilation gives, and the writing of a finished module.

use container::{OtherPart, Subobject, bitcode, validate};
use dxil::Program;
use dxil::root_signature::{is_root_signature_module, take_serialized};
use ir::debug::spelled_out;
use ir::{Module, text};
use lower::{Context, Emit};
use source::{Code, Diagnostic, Result};
use translator::Translation;

/// What `compile` and `opt` give.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// The container, the bitcode, or text in UTF-8.
    pub bytes: Vec<u8>,
    /// What may not be as it was meant.
    pub warnings: Vec<Diagnostic>,
    /// What printer passes wrote.
    pub report: String,
    /// The paths of the files that were read besides the source, in the order of first use.
    pub dependencies: Vec<String>,
    /// For WGSL, GLSL and SPIR-V: what became of the entry, and how to bind it.
    pub translation: Option<Translation>,
}

/// Writes finished DXIL in the form that the options ask for.
pub fn emit(module: &mut Module, context: &mut Context) -> Result<Vec<u8>> {
    match context.options.emit {
        Emit::Text => {
            let table = lower::printers::resource_table(module)?;
            Ok((table + &text::print(&spelled_out(module))?).into_bytes())
        }
        form if is_root_signature_module(module) => root_signature_container(module, form),
        Emit::Bitcode => bare_bitcode(module, &mut context.warnings),
        _ => shader_container(module, context),
    }
}

fn bare_bitcode(module: &mut Module, warnings: &mut Vec<Diagnostic>) -> Result<Vec<u8>> {
    if take_serialized(module)?.is_some() {
        let message = "bare bitcode has no place for the root signature";
        let warning = Diagnostic::warning(Code::RootSignature, message);
        warnings.push(warning.help("a container or text keeps it"));
    }
    ir::debug::check(module)?;
    bitcode::write(&spelled_out(module))
}

fn root_signature_container(module: &mut Module, form: Emit) -> Result<Vec<u8>> {
    let refusal = match take_serialized(module)? {
        Some(part) if form == Emit::Container => {
            return Ok(container::write_root_signature(&part));
        }
        Some(_) => "a root signature alone has no bitcode",
        None => "the triple asks for a root signature, but !dx.rootsignatures has none",
    };
    Err(Diagnostic::error(Code::RootSignature, refusal)
        .at(module.triple_span)
        .into())
}

fn shader_container(module: &mut Module, context: &mut Context) -> Result<Vec<u8>> {
    let is_validated = context.options.validate;
    let other_parts = OtherPart::take_all(module)?;
    let subobjects = Subobject::take_all(module)?;
    let root_signature = take_serialized(module)?;
    let program = Program::read(module)?;
    if is_validated {
        let annotated = validate::Annotated::BeforeStripping;
        validate::module(module, &program, root_signature.as_deref(), annotated)?;
        let warnings = OtherPart::check_all(&other_parts, program.model.is_library())?;
        context.warnings.extend(warnings);
    }
    let derived = container::write(module, &program, root_signature.as_deref(), &subobjects)?;
    let bytes = OtherPart::add_all(&other_parts, derived)?;
    let mut bytes = container::debug::add_parts(bytes, module, &program)?;
    if is_validated {
        container::sign(&mut bytes);
    }
    Ok(bytes)
}

//! `dxil-root-signature-analysis`: reads and checks the module's root signatures, and chooses the
//! container's.
//!
//! Needs: `!dx.rootsignatures` is still there, so `dxil-prepare` has not run.
//! Leaves: under `compile`, the container's root signature in `!dx.rootSignature`, and no other.
//! Under `opt`, the module as it was.

use dxil::root_signature::{
    Definition, RootSignature, RootSignatureVersion as Version, read_definitions, set_serialized,
    take_serialized,
};
use dxil::shader_info::{self, names};
use ir::{FuncId, Module};
use source::{Code, Command, Diagnostic, Result, Span};

use crate::context::{Context, RootSignatures};

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    result(module, context).map(drop)
}

/// Runs the analysis unless it has run.
pub fn result<'a>(module: &mut Module, context: &'a mut Context) -> Result<&'a RootSignatures> {
    let found = match context.root_signatures.take() {
        Some(found) => found,
        None => analyze(module, context)?,
    };
    Ok(context.root_signatures.insert(found))
}

fn analyze(module: &mut Module, context: &mut Context) -> Result<RootSignatures> {
    let mut found = read(module, context)?;
    let Some(signature) = &mut found.chosen else {
        return Ok(found);
    };
    if !context.is_whole_shader() {
        return Ok(found);
    }
    if shader_info::is_library(module) {
        leave_out_of_library(signature, context)?;
        take_serialized(module)?;
        found.chosen = None;
        return Ok(found);
    }
    choose_version(signature, module, context)?;
    set_serialized(module, &signature.write());
    Ok(found)
}

/// Reads the option, or else the metadata.
fn read(module: &Module, context: &mut Context) -> Result<RootSignatures> {
    if let Some(text) = &context.options.root_signature {
        let version = context.options.root_signature_version.unwrap_or_default();
        let signature = parse_option(text, version)?;
        context.warnings.extend(signature.size_warning());
        return Ok(RootSignatures {
            definitions: Vec::new(),
            chosen: Some(signature),
        });
    }
    let definitions = read_definitions(module)?;
    context.warnings.extend(
        definitions
            .iter()
            .filter_map(|definition| definition.signature.size_warning()),
    );
    let is_chosen = |definition: &&Definition| {
        definition
            .function
            .is_none_or(|function| is_entry(module, function))
    };
    let chosen = definitions
        .iter()
        .find(is_chosen)
        .map(|definition| definition.signature.clone());
    Ok(RootSignatures {
        definitions,
        chosen,
    })
}

/// DXC too compiles a library without the root signatures of its entries. One that the caller asks
/// for is not dropped.
fn leave_out_of_library(signature: &RootSignature, context: &mut Context) -> Result<()> {
    let remedy = "make a container of its own for it";
    if context.options.root_signature.is_some() {
        let error = Diagnostic::error(
            Code::RootSignature,
            "a library's container cannot hold a root signature",
        );
        return Err(error
            .help(remedy)
            .suggest_command(Command::RootSignature)
            .into());
    }
    let message = "a library's container holds no root signature, so this one is left out";
    context.warnings.push(
        Diagnostic::warning(Code::RootSignature, message)
            .at(signature.span)
            .help(remedy)
            .suggest_command(Command::RootSignature),
    );
    Ok(())
}

fn choose_version(
    signature: &mut RootSignature,
    module: &Module,
    context: &mut Context,
) -> Result<()> {
    // One that is already serialized keeps its version.
    let is_from_front_end = module.find_named_metadata(names::ROOT_SIGNATURES).is_some();
    match context.options.root_signature_version {
        Some(version) if version < Version::V1_2 && signature.has_sampler_flags() => {
            let version = version.name();
            let message = format!(
                "a static sampler has flags, which root signature version {version} cannot hold"
            );
            let error = Diagnostic::error(Code::RootSignature, message).at(signature.span);
            return Err(error
                .help("remove the flags, or give the root signature a container of its own")
                .into());
        }
        Some(version) => signature.convert(version),
        None if is_from_front_end
            && signature.version == Version::V1_2
            && !signature.has_sampler_flags() =>
        {
            signature.convert(Version::V1_1);
            let message = "the root signature is written as version 1.1, which says the same and which Microsoft's validator knows";
            let warning = Diagnostic::warning(Code::RootSignature, message).at(signature.span);
            context
                .warnings
                .push(warning.help("state version 1.1 in the record"));
        }
        None => {}
    }
    Ok(())
}

/// Whether the function is an entry, by its attribute or by its record.
fn is_entry(module: &Module, function: FuncId) -> bool {
    shader_info::is_entry(module, function) || recorded_entry(module) == Some(function)
}

/// The function of the first record of `!dx.entryPoints`.
fn recorded_entry(module: &Module) -> Option<FuncId> {
    let record = *module.named_operands(names::ENTRY_POINTS).first()?;
    let address = module
        .metadata
        .as_constant(module.metadata.operand(record, 0)?)?;
    module.as_function(address)
}

/// Parses the option's string. It is no part of the source, so its errors quote it and have no
/// place.
fn parse_option(text: &str, version: Version) -> Result<RootSignature> {
    let quote_place = |diagnostic: &mut Diagnostic| {
        let start = std::mem::take(&mut diagnostic.span).start as usize;
        let place = match text.get(start..).and_then(|rest| rest.lines().next()) {
            Some(line) => format!("'{line:.40}'"),
            None => "its end".into(),
        };
        let message = &diagnostic.message;
        diagnostic.message = format!("in the root signature string, at {place}: {message}");
    };
    let mut signature = source::tidy(text)
        .and_then(|text| RootSignature::parse(&text, version))
        .map_err(|error| error.map(&quote_place))?;
    signature.place_at(Span::NONE);
    Ok(signature)
}

//! `dxil-root-signature-analysis`: reads and checks the module's root signatures, and keeps the container's.
//!
//! Needs: `!dx.rootsignatures` or `!dx.rootSignature` is still there, so `dxil-prepare` has not run.
//! Leaves: the module as it was, and [`RootSignatures`] in the context.

use super::Context;
use crate::analysis::target;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::ir::{FuncId, Module};
use crate::root_signature::{Definition, RootSignature, RootSignatureVersion as Version, read_definitions};

pub struct RootSignatures {
    /// As the metadata has them.
    pub definitions: Vec<Definition>,
    /// The one for the container, in the version that it is written in.
    pub chosen: Option<RootSignature>,
}

impl Context {
    /// The data of the container's `RTS0` part.
    pub fn root_signature_part(&self) -> Option<Vec<u8>> {
        Some(self.root_signatures.as_ref()?.chosen.as_ref()?.write())
    }
}

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    result(module, context).map(drop)
}

/// Runs the analysis unless it has run.
pub fn result<'a>(module: &Module, context: &'a mut Context) -> Result<&'a RootSignatures> {
    let found = match context.root_signatures.take() {
        Some(found) => found,
        None => analyze(module, context)?,
    };
    Ok(context.root_signatures.insert(found))
}

fn analyze(module: &Module, context: &mut Context) -> Result<RootSignatures> {
    let (text, version) = (context.options.root_signature.as_deref(), context.options.root_signature_version);
    let (definitions, mut chosen) = match text {
        Some(text) => (Vec::new(), Some(parse_option(text, version.unwrap_or_default())?)),
        None => {
            let definitions = read_definitions(module)?;
            let is_chosen =
                |definition: &&Definition| definition.function.is_none_or(|function| is_entry(module, function));
            let chosen = definitions.iter().find(is_chosen).map(|definition| definition.signature.clone());
            (definitions, chosen)
        }
    };
    let warnings = &mut context.warnings;
    definitions.iter().for_each(|definition| warnings.extend(definition.signature.size_warning()));
    warnings.extend(chosen.as_ref().filter(|_| text.is_some()).and_then(RootSignature::size_warning));
    let Some(signature) = chosen.as_mut().filter(|_| context.is_compiling) else {
        return Ok(RootSignatures { definitions, chosen });
    };

    let (span, warning) = (signature.span, |message: &str| Diagnostic::warning("root-signature", message));
    if target::is_library(module) {
        let remedy = "make a container of its own for it, with `dxil-prep root-signature`";
        warnings.push(
            warning("a library's container holds no root signature, so this one is left out").at(span).help(remedy),
        );
        return Ok(RootSignatures { definitions, chosen: None });
    }
    match version {
        Some(version) if version < Version::V1_2 && signature.has_sampler_flags() => {
            let message =
                ["a static sampler has flags, which root signature version ", version.name(), " cannot hold"].concat();
            return Err(Diagnostic::error("root-signature", message).at(span).help("write it as version 1.2").into());
        }
        Some(version) => signature.convert(version),
        None if signature.version == Version::V1_2 && !signature.has_sampler_flags() => {
            signature.convert(Version::V1_1);
            let message = "the root signature is written as version 1.1, which says the same and which Microsoft's validator knows";
            warnings.push(warning(message).at(span).help("--root-signature-version 1.2 keeps its version"));
        }
        None => {}
    }
    warnings.extend(signature.version_warning());
    Ok(RootSignatures { definitions, chosen })
}

fn is_entry(module: &Module, function: FuncId) -> bool {
    let recorded =
        || module.metadata.as_constant(module.metadata.operand(*module.named_operands("dx.entryPoints").first()?, 0)?);
    target::is_entry(module, function) || recorded().and_then(|constant| module.as_function(constant)) == Some(function)
}

/// The string is no part of the source, so its errors quote it and have no place.
fn parse_option(text: &str, version: Version) -> Result<RootSignature> {
    let mut signature =
        crate::text::tidy(text).and_then(|text| RootSignature::parse(&text, version)).map_err(|error| {
            error.map(&|diagnostic| {
                let rest = text.get(std::mem::take(&mut diagnostic.span).start as usize..).unwrap_or("");
                let place = rest.lines().next().map_or("its end".into(), |line| format!("'{line:.40}'"));
                diagnostic.message = format!("in the root signature string, at {place}: {}", diagnostic.message);
            })
        })?;
    signature.place_at(Span::NONE);
    Ok(signature)
}

//! Entry points, from their functions' attributes.

use super::error;
use dxil::analysis::target::stage_of;
use dxil::{Entry, Program, Stage, WaveSize};
use ir::{FuncId, Module};
use source::{Diagnostic, Error, Result, Span};

/// In the module's order.
pub fn collect(module: &Module) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for (function, _) in module.bodies() {
        let Some(stage) = stage_of(module, function)?.filter(|&stage| stage != Stage::Library)
        else {
            continue;
        };
        let mut entry = Entry::new(function, module.function_name(function).into(), stage);
        entry.span = module.functions[function].header.span;
        entry.threads = three_numbers(module, function, "hlsl.numthreads", "x,y,z")?;
        if matches!(stage, Stage::Compute | Stage::Node) {
            let [min, max, preferred] =
                three_numbers(module, function, "hlsl.wavesize", "min,max,preferred")?;
            entry.wave_size = WaveSize {
                min,
                max,
                preferred,
            };
        }
        entries.push(entry);
    }
    Ok(entries)
}

/// Zeros if the attribute is absent.
fn three_numbers(module: &Module, function: FuncId, key: &str, meaning: &str) -> Result<[u32; 3]> {
    let function = &module.functions[function];
    let Some(text) = module.string_attribute(function.attributes, key) else {
        return Ok([0; 3]);
    };
    let numbers: Option<Vec<u32>> = text
        .split(',')
        .map(|number| number.trim().parse().ok())
        .collect();
    let fault = || {
        error(
            function.header.span,
            format!("\"{key}\" must be three numbers, \"{meaning}\", and is \"{text:.80}\""),
        )
    };
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| fault().into())
}

/// A whole compilation needs a whole shader. A pass that runs alone takes a fragment, as LLVM's
/// does.
pub fn check(module: &Module, program: &Program, is_compiling: bool) -> Result<()> {
    let (model, mut found) = (program.model, Vec::<Diagnostic>::new());
    let mut report =
        |span: Span, message: &str, remedy: &str| found.push(error(span, message).help(remedy));
    match &program.entries[..] {
        _ if model.is_library() => {}
        [] if is_compiling => {
            let remedy = format!(
                "give its function the attribute \"hlsl.shader\"=\"{}\"",
                model.stage.name()
            );
            report(module.triple_span, "the shader has no entry point", &remedy);
        }
        [_, second, ..] => {
            report(
                second.span,
                "Non-library shader: One and only one entry expected",
                "for several, end the triple in -library",
            );
        }
        _ => {}
    }
    for entry in &program.entries {
        if !model.is_library() && entry.stage != model.stage {
            let (stage, name, profile) = (entry.stage.profile(), &entry.name, model.stage.name());
            let message = format!(
                "Shader stage '{stage}' for entry '{name}' different from specified target profile '{profile}'"
            );
            report(
                entry.span,
                &message,
                "\"hlsl.shader\" and the triple must name the same stage",
            );
        }
        if is_compiling && entry.stage.has_thread_groups() && entry.threads == [0; 3] {
            let message = format!("the entry '{}' has no thread counts", entry.name);
            report(
                entry.span,
                &message,
                "give it an attribute such as \"hlsl.numthreads\"=\"64,1,1\"",
            );
        }
        let (needed, subject) = match entry.wave_size {
            WaveSize { min: 0, .. } => continue,
            WaveSize { max: 1.., .. } if model.minor >= 6 => (8, "wave size range values of the"),
            _ => (6, "the"),
        };
        if model.minor < needed {
            let message = format!(
                "Shader model 6.{needed} or greater is required to specify {subject} \"hlsl.wavesize\" function attribute"
            );
            report(entry.span, &message, "raise the shader model in the triple");
        }
    }
    Error::unless_empty(found)
}

//! The records of the entry points, from what the front end states.

use dxil::shader_info::{EntryInfo, has_attribute, names};
use dxil::{Entry, Program, ShaderModel, Stage};
use ir::Module;
use source::{Diagnostic, Error, Result};

use super::error::error;
use crate::context::Mode;

/// The module's entries, in its order.
pub fn collect(module: &Module) -> Result<Vec<Entry>> {
    let record = |info: EntryInfo| Entry {
        signatures: info.signatures.unwrap_or_default(),
        threads: info.threads.unwrap_or_default(),
        wave_size: info.wave_size.unwrap_or_default(),
        has_early_depth_stencil: info.has_early_depth_stencil,
        payload_bytes: info.payload_bytes,
        attribute_bytes: info.attribute_bytes,
        geometry: info.geometry,
        tessellation: info.tessellation,
        mesh: info.mesh,
        span: module.functions[info.function].header.span,
        ..Entry::new(
            info.function,
            module.function_name(info.function).into(),
            info.stage,
        )
    };
    Ok(EntryInfo::read_all(module)?
        .into_iter()
        .map(record)
        .collect())
}

/// Reports entries that do not suit the triple, and what a whole shader lacks.
pub fn check(module: &Module, program: &Program, mode: Mode) -> Result<()> {
    let is_whole = mode == Mode::WholeShader;
    let model = program.model;
    let mut faults = Vec::new();
    match &program.entries[..] {
        _ if model.is_library() => {}
        [] if is_whole => {
            let (key, stage) = (names::STAGE, model.stage.name());
            let fault = error(module.triple_span, "the shader has no entry point");
            faults.push(fault.help(format!(
                "give its function the attribute \"{key}\"=\"{stage}\""
            )));
        }
        [_, second, ..] => {
            let fault = error(
                second.span,
                "Non-library shader: One and only one entry expected",
            );
            faults.push(fault.help("for several, end the triple in -library"));
        }
        _ => {}
    }
    for entry in &program.entries {
        faults.extend(stage_fault(entry, model));
        if is_whole {
            faults.extend(missing_property(module, entry));
        }
        faults.extend(wave_size_fault(entry, model));
    }
    Error::unless_empty(faults)
}

fn stage_fault(entry: &Entry, model: ShaderModel) -> Option<Diagnostic> {
    if model.is_library() || entry.stage == model.stage {
        return None;
    }
    let message = format!(
        "Shader stage '{}' for entry '{}' different from specified target profile '{}'",
        entry.stage.profile(),
        entry.name,
        model.stage.name()
    );
    let remedy = format!(
        "\"{}\" and the triple must name the same stage",
        names::STAGE
    );
    Some(error(entry.span, message).help(remedy))
}

/// The first property that the entry's stage cannot do without, if it is not stated.
fn missing_property(module: &Module, entry: &Entry) -> Option<Diagnostic> {
    let tessellation = &entry.tessellation;
    // DXIL has a value for "undefined", which a front end may state.
    let lacks = |key| !has_attribute(module, entry.function, key);
    let (property, key, example) = match entry.stage {
        stage if stage.has_thread_groups() && entry.threads == [0; 3] => {
            ("thread counts", names::THREADS, "64,1,1")
        }
        Stage::Geometry if lacks(names::INPUT_PRIMITIVE) => {
            ("input primitive", names::INPUT_PRIMITIVE, "3")
        }
        Stage::Hull if tessellation.patch_function.is_none() => (
            "patch constant function",
            names::PATCH_FUNCTION,
            "constants",
        ),
        Stage::Hull | Stage::Domain if tessellation.domain == 0 => ("domain", names::DOMAIN, "2"),
        Stage::Mesh if lacks(names::OUTPUT_TOPOLOGY) => {
            ("output topology", names::OUTPUT_TOPOLOGY, "2")
        }
        _ => return None,
    };
    let message = format!("the entry '{}' has no {property}", entry.name);
    let remedy = format!("give it an attribute such as \"{key}\"=\"{example}\"");
    Some(error(entry.span, message).help(remedy))
}

fn wave_size_fault(entry: &Entry, model: ShaderModel) -> Option<Diagnostic> {
    let (needed, subject) = match entry.wave_size {
        size if size.min == 0 => return None,
        size if size.max > 0 && model.minor >= 6 => (8, "wave size range values of the"),
        _ => (6, "the"),
    };
    if model.minor >= needed {
        return None;
    }
    let message = format!(
        "Shader model 6.{needed} or greater is required to specify {subject} \"{}\" function attribute",
        names::WAVE_SIZE
    );
    Some(error(entry.span, message).help("raise the shader model in the triple"))
}

//! `dxil-translate-metadata`: writes the `!dx.*` metadata from the triple, the entries' attributes
//! and the handles.
//!
//! Needs: nothing. It may run before or after `dxil-op-lower`, which writes `!dx.resources` if it
//! comes first.
//! Leaves: versions, resources with their symbols, entry points, and branch hints as DXC spells
//! them. Finished DXIL keeps its metadata, but for a validator version that the caller chose and
//! for what `portability` mends.
//!
//! ```text
//! attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" }
//! =>  !dx.entryPoints = !{!0}   !0 = !{ptr @main, !"main", null, null, !{i32 4, !{i32 8, i32 1, i32 1}}}
//! ```

mod entries;
mod flags;
mod legacy;
mod portability;
mod resources;

pub use flags::{compute as compute_flags, refresh_flags};
pub use resources::{describe as describe_resources, write_resources};

use super::{Context, signatures};
use dxil::analysis::signature_use;
use dxil::analysis::target;
use dxil::shader_info::names::VALIDATOR_VERSION;
use dxil::shader_info::set_validator_version;
use dxil::{OpFunctions, Program, Stage, Version};
use ir::Module;
use source::{Code, Diagnostic, Result, Span, fail};

const HLSL_HINT: &str = "hlsl.controlflow.hint";
const DXIL_HINT: &str = "dx.controlflow.hints";

fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Metadata, message).at(span)
}

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    translate(module, context)?;
    if context.is_whole_shader() {
        portability::run(module)
    } else {
        Ok(())
    }
}

fn translate(module: &mut Module, context: &mut Context) -> Result<()> {
    let chosen = context
        .options
        .validator_version
        .map(|(major, minor)| Version::new(major, minor));
    if is_translated(module) {
        let Some(version) = chosen else {
            // DXC's assembler does the same, and the flags of finished DXIL are likely to be a
            // recent validator's.
            if context.is_whole_shader() && module.find_named_metadata(VALIDATOR_VERSION).is_none()
            {
                set_validator_version(module, Version::NEWEST);
            }
            return Ok(());
        };
        set_validator_version(module, version);
        return refresh_flags(module);
    }
    let version = chosen.map_or_else(|| target::validator_version(module), Ok)?;
    let mut program = build(module, version)?;
    entries::check(module, &program, context.is_whole_shader())?;
    resources::add_symbols(module, &mut program);
    program.flags = flags::compute(module, &program).flags;

    set_validator_version(module, version);
    program.write(module);
    if program.entries.is_empty() && !program.model.is_library() {
        module.set_named_metadata("dx.entryPoints", Vec::new());
    }
    [signatures::NAMED_METADATA]
        .iter()
        .chain(&legacy::NAMES)
        .for_each(|name| module.remove_named_metadata(name));
    translate_branch_hints(module)
}

fn is_translated(module: &Module) -> bool {
    !module.named_operands("dx.entryPoints").is_empty()
}

/// The program that the module's metadata describes, or would describe. It leaves the module's text
/// as it is.
pub fn describe(module: &mut Module) -> Result<Program> {
    if is_translated(module) {
        return Program::read(module);
    }
    build(module, target::validator_version(module)?)
}

/// All but the resources' symbols and the flags that the code decides.
fn build(module: &mut Module, validator_version: Version) -> Result<Program> {
    let mut program = Program::new(target::shader_model(module)?, validator_version);
    program.resources = resources::describe(module)?;
    program.entries = entries::collect(module)?;
    program.flags = flags::declared(module, &program.entries)?;
    program.span = program
        .entry()
        .map_or(module.triple_span, |entry| entry.span);

    let (ops, mut signatures) = (OpFunctions::of(module), signatures::read(module)?);
    for entry in program
        .entries
        .iter_mut()
        .filter(|entry| matches!(entry.stage, Stage::Vertex | Stage::Pixel))
    {
        [entry.signatures[0], entry.signatures[1]] = signatures[entry.function.index()]
            .take()
            .unwrap_or_default();
        let state = signature_use::analyze(module, &ops, entry);
        if !program.model.is_library() && validator_version >= Version::new(1, 1) {
            program.view_id_state = state;
        }
    }
    Ok(program)
}

/// DXC and the tools that follow it pass over a hint that does not start with itself, as LLVM's
/// does not.
fn translate_branch_hints(module: &mut Module) -> Result<()> {
    if module.symbols.find(HLSL_HINT).is_none() {
        return Ok(());
    }
    module.edit_bodies(&mut |builder| {
        let (module, body) = (&mut *builder.module, &mut *builder.body);
        for branch in body
            .blocks()
            .filter_map(|block| body.terminator(block))
            .collect::<Vec<_>>()
        {
            let attachments = body[branch].attachments;
            let Some(old) = module.attachment(attachments, HLSL_HINT) else {
                continue;
            };
            let new = match module
                .metadata
                .operand(old, 1)
                .and_then(|value| module.md_as_int(value))
            {
                Some(0) => None,
                Some(value @ 1..=2) => {
                    let operands = [module.md_string(DXIL_HINT), module.md_i32(value as u32)];
                    Some(module.metadata.self_referring_node(&operands.map(Some)))
                }
                _ => {
                    return fail(
                        Code::Metadata,
                        body[branch].span,
                        "a branch hint must be 1 for [branch] or 2 for [flatten]",
                    );
                }
            };
            let without = module.with_attachment(attachments, HLSL_HINT, None);
            body.set_attachments(branch, module.with_attachment(without, DXIL_HINT, new));
        }
        Ok(())
    })
}

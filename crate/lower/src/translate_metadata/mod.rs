//! `dxil-translate-metadata`: writes the `!dx.*` metadata from the triple, the entries' attributes
//! and the handles.
//!
//! Needs: nothing. It may run before or after `dxil-op-lower`, which writes `!dx.resources` if it
//! comes first.
//! Leaves: versions, resources with their symbols and annotations, entry points, and branch hints as DXC spells
//! them. Finished DXIL keeps its metadata, but for a validator version that the caller chose and
//! for what `portability` mends.
//!
//! ```text
//! attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" }
//! =>  !dx.entryPoints = !{!0}   !0 = !{ptr @main, !"main", null, null, !{i32 4, !{i32 8, i32 1, i32 1}}}
//! ```

mod branch_hints;
mod entries;
mod error;
mod flags;
mod legacy;
mod portability;
mod resources;
mod signature_use;
mod symbols;

pub use flags::{compute as compute_flags, refresh_flags};
pub use resources::{describe as describe_resources, write_resources};
pub use signature_use::refresh as refresh_signature_use;

use dxil::shader_info::{self, names, set_validator_version};
use dxil::{OpFunctions, Program, Version};
use ir::Module;
use source::Result;

use self::symbols::Symbols;
use crate::context::Context;

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    let chosen = context
        .options
        .validator_version
        .map(|(major, minor)| Version::new(major, minor));
    if !is_translated(module) {
        translate(module, chosen, context)?;
    } else if let Some(version) = chosen {
        set_validator_version(module, version);
        refresh_flags(module)?;
    } else if context.is_whole_shader()
        && module
            .find_named_metadata(names::VALIDATOR_VERSION)
            .is_none()
    {
        // DXC's assembler does the same.
        set_validator_version(module, Version::NEWEST);
        refresh_flags(module)?;
    }
    if context.is_whole_shader() {
        portability::run(module)?;
    }
    Ok(())
}

fn translate(module: &mut Module, chosen: Option<Version>, context: &Context) -> Result<()> {
    let version = match chosen {
        Some(version) => version,
        None => shader_info::validator_version(module)?,
    };
    let mut symbols = Symbols::read(module);
    let mut program = build(module, version, &mut symbols)?;
    entries::check(module, &program, context.mode)?;
    symbols.finish(module, &program.resources);
    resources::add_symbols(module, &mut program);
    program.flags = flags::compute(module, &program).flags;

    set_validator_version(module, version);
    program.write(module);
    if program.entries.is_empty() && !program.model.is_library() {
        module.set_named_metadata(names::ENTRY_POINTS, Vec::new());
    }
    module.remove_named_metadata(names::SIGNATURES);
    for (name, _) in legacy::LISTS {
        module.remove_named_metadata(name);
    }
    branch_hints::translate(module)
}

fn is_translated(module: &Module) -> bool {
    !module.named_operands(names::ENTRY_POINTS).is_empty()
}

/// The program that the module's metadata describes, or would describe. It leaves the module's text
/// as it is.
pub fn describe(module: &mut Module) -> Result<Program> {
    if is_translated(module) {
        return Program::read(module);
    }
    let version = shader_info::validator_version(module)?;
    build(module, version, &mut Symbols::read(module))
}

/// The program, without the resources' symbols and the flags that the code decides.
fn build(
    module: &mut Module,
    validator_version: Version,
    symbols: &mut Symbols,
) -> Result<Program> {
    let mut program = Program::new(shader_info::shader_model(module)?, validator_version);
    program.resources = resources::describe_with(module, symbols)?;
    program.entries = entries::collect(module)?;
    program.flags = flags::declared(module, &program)?;
    program.auto_binding_space = shader_info::auto_binding_space(module);
    program.span = program
        .entry()
        .map_or(module.triple_span, |entry| entry.span);

    signature_use::describe(module, &OpFunctions::of(module), &mut program);
    Ok(program)
}

//! Shader flags: those that the front end chose, and their place in `!dx.entryPoints`.

use dxil::analysis::compatibility::Compatibility;
use dxil::analysis::intrinsics::Intrinsics;
use dxil::shader_info::names::ENTRY_POINTS;
use dxil::shader_info::{CompileFlags, has_native_16_bit};
use dxil::{Entry, Program, ShaderFlags};
use ir::{FUNCTION_SLOT, Module};
use source::Result;

use super::error::error;

/// The flags that no code decides. Resources are taken not to alias, as in DXC, unless the module
/// says that they may.
pub fn declared(module: &Module, program: &Program) -> Result<ShaderFlags> {
    let stated = CompileFlags::of(module);
    let is_unoptimized = are_optnone(module, &program.entries)? || stated.disable_optimizations;
    let tests_early = program
        .entry()
        .is_some_and(|entry| entry.has_early_depth_stencil);

    let mut flags = ShaderFlags::RESOURCES_MAY_NOT_ALIAS;
    flags.set(ShaderFlags::DISABLE_OPTIMIZATIONS, is_unoptimized);
    flags.set(ShaderFlags::ALL_RESOURCES_BOUND, stated.all_resources_bound);
    flags.set(ShaderFlags::NATIVE_LOW_PRECISION, has_native_16_bit(module));
    flags.set(ShaderFlags::EARLY_DEPTH_STENCIL, tests_early);
    Ok(flags)
}

/// Whether the entries are `optnone`. One flag speaks for them all, so they must agree.
fn are_optnone(module: &Module, entries: &[Entry]) -> Result<bool> {
    let is_optnone = |entry: &Entry| {
        let attributes = module.functions[entry.function].attributes;
        module
            .attribute(attributes, FUNCTION_SLOT, "optnone")
            .is_some()
    };
    let first = entries.first().is_some_and(is_optnone);
    match entries.iter().find(|entry| is_optnone(entry) != first) {
        Some(other) => Err(error(other.span, "Inconsistent optnone attribute")
            .help("give it to every entry, or to none")
            .into()),
        None => Ok(first),
    }
}

/// The flags of the module and of its functions, whether or not it is lowered.
pub fn compute(module: &Module, program: &Program) -> Compatibility {
    let intrinsics = Intrinsics::of(module);
    let mut found = if intrinsics.any(&|_| true) {
        Compatibility::before_lowering(module, program, &intrinsics)
    } else {
        Compatibility::of(module, program)
    };
    // The validator reads a word with no flag at all as "resources do not alias", so that one
    // cannot be cleared.
    let may_alias = CompileFlags::of(module).resources_may_alias;
    if may_alias && found.flags != ShaderFlags::RESOURCES_MAY_NOT_ALIAS {
        found.flags.set(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, false);
    }
    found
}

/// Brings the flags in `!dx.entryPoints`, if there is one, up to date with the code.
pub fn refresh_flags(module: &mut Module) -> Result<()> {
    if module.named_operands(ENTRY_POINTS).is_empty() {
        return Ok(());
    }
    let mut program = Program::read(module)?;
    let old = program.flags;
    if !module.has_typed_pointers {
        program
            .flags
            .set(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, true);
    }
    program.flags = compute(module, &program).flags;
    if program.flags != old {
        program.update_flags(module);
    }
    Ok(())
}

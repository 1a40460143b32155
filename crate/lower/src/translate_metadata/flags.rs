//! Shader flags: those that the front end chose, and their place in `!dx.entryPoints`.

use super::error;
use dxil::analysis::compatibility::Compatibility;
use dxil::analysis::intrinsics::Intrinsics;
use dxil::shader_info::{CompileFlags, has_native_16_bit};
use dxil::{Entry, Program, ShaderFlags};
use ir::{FUNCTION_SLOT, Module, TypeId};
use source::Result;

/// The flags that no code decides. Resources are taken not to alias, as in DXC, unless the module
/// says that they may.
pub fn declared(module: &Module, entries: &[Entry]) -> Result<ShaderFlags> {
    let is_optnone = |entry: &Entry| {
        module
            .attribute(
                module.functions[entry.function].attributes,
                FUNCTION_SLOT,
                "optnone",
            )
            .is_some()
    };
    let first_is_optnone = entries.first().is_some_and(is_optnone);
    if let Some(other) = entries
        .iter()
        .find(|entry| is_optnone(entry) != first_is_optnone)
    {
        return Err(error(other.span, "Inconsistent optnone attribute")
            .help("give it to every entry, or to none")
            .into());
    }
    let mut flags = ShaderFlags::default();
    flags.set(
        ShaderFlags::DISABLE_OPTIMIZATIONS,
        first_is_optnone || CompileFlags::of(module).disable_optimizations,
    );
    flags.set(
        ShaderFlags::ALL_RESOURCES_BOUND,
        CompileFlags::of(module).all_resources_bound,
    );
    flags.set(ShaderFlags::NATIVE_LOW_PRECISION, has_native_16_bit(module));
    flags.set(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, true);
    Ok(flags)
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
    if CompileFlags::of(module).resources_may_alias
        && found.flags != ShaderFlags::RESOURCES_MAY_NOT_ALIAS
    {
        found.flags.set(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, false);
    }
    found
}

/// Brings the flags in `!dx.entryPoints`, if there is one, up to date with the code.
pub fn refresh_flags(module: &mut Module) -> Result<()> {
    let mut records = module.named_operands("dx.entryPoints").to_vec();
    let Some(first) = records.first_mut() else {
        return Ok(());
    };
    let mut program = Program::read(module)?;
    let old = program.flags;
    if !module.has_typed_pointers {
        program
            .flags
            .set(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, true);
    }
    let flags = compute(module, &program).flags;
    if flags == old {
        return Ok(());
    }

    // The other properties stay as they are spelled. `Program::read` has checked the record's
    // shape.
    let mut operands = module.metadata.operands(*first).unwrap_or(&[]).to_vec();
    let Some(list) = operands.last_mut() else {
        return Ok(());
    };
    let mut properties = Vec::new();
    if flags != ShaderFlags::default() {
        properties.extend([module.md_i32(0), module.md_int(TypeId::I64, flags.0)].map(Some));
    }
    let pairs = list
        .and_then(|list| module.metadata.operands(list))
        .unwrap_or(&[])
        .chunks(2);
    properties.extend(
        pairs
            .filter(|pair| pair[0].and_then(|tag| module.md_as_int(tag)) != Some(0))
            .flatten(),
    );
    *list = (!properties.is_empty()).then(|| module.metadata.node(&properties));
    *first = module.metadata.node(&operands);
    module.metadata.set_origin(*first, program.span, None);
    module.set_named_metadata("dx.entryPoints", records);
    Ok(())
}

//! `dxil-drop-resource-symbols`: outside a library, makes the symbol of each resource `undef`, as
//! DXC does.
//!
//! The validator takes a global there too, but drivers do not: dxil-spirv crashes on one. The pass
//! needs typed pointers, since the type of the `undef` is all that is left to say what the resource
//! holds.
//!
//! ```text
//! @Out = external constant %RWBuffer
//! !0 = !{i32 0, %RWBuffer* @Out, !"Out", ...}   =>   !0 = !{i32 0, %RWBuffer* undef, !"Out", ...}
//! ```

use super::Context;
use dxil::Program;
use ir::{CastOp, ConstId, ConstKind, Module, Op};
use source::Result;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if !module.has_typed_pointers || module.named_operands("dx.resources").is_empty() {
        return Ok(());
    }
    let program = Program::read(module)?;
    if program.model.is_library() {
        return Ok(());
    }
    let is_used = globals_in_use(module);
    let mut is_dropped = vec![false; module.globals.len()];
    for resource in program.all_resources() {
        if let Some(global) = resource
            .global(module)
            .filter(|global| !is_used[global.index()])
        {
            is_dropped[global.index()] = true;
        }
    }
    if !is_dropped.contains(&true) {
        return Ok(());
    }
    module.replace_constants(&mut |module, constant| {
        let is_gone = match module.constants[constant].kind {
            ConstKind::Global(global) => is_dropped[global.index()],
            ConstKind::Expr {
                op: Op::Cast(CastOp::Bitcast),
                ref operands,
                ..
            } => module.is_undefined(operands[0]),
            _ => false,
        };
        if is_gone {
            module.const_undef(module.constants[constant].ty)
        } else {
            constant
        }
    });
    for global in module
        .globals
        .keys()
        .filter(|global| is_dropped[global.index()])
    {
        module.remove_global(global);
    }
    Ok(())
}

/// By global: whether an instruction or an initializer names it.
fn globals_in_use(module: &Module) -> Vec<bool> {
    let holds_address = module.constants_with_addresses();
    let mut pending: Vec<ConstId> = module
        .live_globals()
        .filter_map(|(_, global)| global.initializer)
        .collect();
    for (_, body) in module.bodies() {
        pending.extend(
            body.constant_operands()
                .filter(|constant| holds_address[constant.index()]),
        );
    }
    let mut is_seen = vec![false; module.constants.len()];
    let mut is_used = vec![false; module.globals.len()];
    while let Some(constant) = pending.pop() {
        if std::mem::replace(&mut is_seen[constant.index()], true) {
            continue;
        }
        match module.constants[constant].kind {
            ConstKind::Global(global) => is_used[global.index()] = true,
            _ => pending.extend_from_slice(module.const_operands(constant)),
        }
    }
    is_used
}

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

use dxil::Program;
use dxil::shader_info::names;
use ir::{CastOp, ConstId, ConstKind, EntitySet, GlobalId, Module, Op};
use source::Result;

use crate::Context;
use crate::global_uses::globals_in_use;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if !module.has_typed_pointers || module.named_operands(names::RESOURCES).is_empty() {
        return Ok(());
    }
    let program = Program::read(module)?;
    if program.model.is_library() {
        return Ok(());
    }
    let used = globals_in_use(module);
    let mut dropped = EntitySet::new();
    for resource in program.all_resources() {
        if let Some(global) = resource.global(module)
            && !used.contains(global)
        {
            dropped.insert(global);
        }
    }
    if dropped.is_empty() {
        return Ok(());
    }
    module.replace_constants(&mut |module, constant| {
        if is_dropped(module, &dropped, constant) {
            module.const_undef(module.constants[constant].ty)
        } else {
            constant
        }
    });
    for global in module.globals.keys() {
        if dropped.contains(global) {
            module.remove_global(global);
        }
    }
    Ok(())
}

/// Whether a constant is a dropped symbol, or a cast of one that has already become `undef`.
fn is_dropped(module: &Module, dropped: &EntitySet<GlobalId>, constant: ConstId) -> bool {
    match &module.constants[constant].kind {
        ConstKind::Global(global) => dropped.contains(*global),
        ConstKind::Expr { op, operands, .. } => {
            *op == Op::Cast(CastOp::Bitcast) && module.is_undefined(operands[0])
        }
        _ => false,
    }
}

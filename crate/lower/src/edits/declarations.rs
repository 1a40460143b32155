//! `dxil-update-declarations`: makes what finished DXIL declares agree with what its code uses.
//!
//! An operation that was called without a declaration gets DXC's attributes. The validator refuses
//! an operation or a variable that nothing uses, so those go.
//!
//! ```text
//! declare float @dx.op.unary.f32(i32, float)      ; called      =>  ... nounwind readnone
//! declare i32 @dx.op.threadId.i32(i32, i32)       ; not called  =>  nothing
//! ```

use dxil::{GROUPSHARED_SPACE, OpFunctions};
use ir::{AttrListId, Module};
use source::Result;

use crate::Context;
use crate::global_uses::globals_in_use;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let operations = OpFunctions::of(module);
    add_attributes(module, &operations);
    remove_uncalled(module, &operations);
    remove_unused_variables(module);
    Ok(())
}

fn add_attributes(module: &mut Module, operations: &OpFunctions) {
    let mut bare = Vec::new();
    for (_, body) in module.bodies() {
        for (call, callee) in body.all_calls() {
            if module.functions[callee].attributes == AttrListId::EMPTY {
                bare.extend(operations.op(module, body, call).map(|op| (callee, op)));
            }
        }
    }
    for (function, op) in bare {
        module.functions[function].attributes = module.function_attributes(op.attributes());
    }
}

fn remove_uncalled(module: &mut Module, operations: &OpFunctions) {
    let called = module.called_functions();
    for function in module.functions.keys() {
        let is_built_in =
            operations.contains(function) || module.function_name(function).starts_with("llvm.");
        if is_built_in && !called.contains(function) && module.functions[function].body.is_none() {
            module.remove_function(function);
        }
    }
}

fn remove_unused_variables(module: &mut Module) {
    let used = globals_in_use(module);
    for global in module.globals.keys() {
        let variable = &module.globals[global];
        let is_private = variable.header.linkage.is_local() || variable.space == GROUPSHARED_SPACE;
        if is_private && !used.contains(global) {
            module.remove_global(global);
        }
    }
}

//! Refuses the use of a handle that is `zeroinitializer`, `undef` or `poison`: it names no
//! resource.

use dxil::Dialect;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{Builder, Module, Type, Value};
use source::{Code, Diagnostic, Result};

use super::pointers::makes_pointer;

pub fn is_null_handle(module: &Module, value: Value) -> bool {
    is_constant_handle(module, value) && module.is_zero(value)
}

fn is_constant_handle(module: &Module, value: Value) -> bool {
    let Some(constant) = value.as_const() else {
        return false;
    };
    let ty = module.constants[constant].ty;
    matches!(module.types[ty], Type::Target { .. })
}

/// Whether a null handle that meets real ones is only a static variable's value before its first
/// assignment, which a right program never uses. From clang 21 it stands for an element of a
/// resource array.
pub fn means_unset(dialect: Dialect) -> bool {
    !matches!(dialect, Dialect::Llvm | Dialect::Clang21)
}

pub fn refuse_uses(builder: &Builder, intrinsics: &Intrinsics) -> Result<()> {
    let Builder { module, body, .. } = builder;
    let takes_handle =
        |intrinsic: Intrinsic| makes_pointer(intrinsic) || intrinsic.accesses_resource();
    for (call, _) in intrinsics.calls(body, &takes_handle) {
        for &arg in body.call_args(call) {
            if is_constant_handle(module, arg) {
                return Err(names_no_resource(module, arg).at(body[call].span).into());
            }
        }
    }
    Ok(())
}

fn names_no_resource(module: &Module, handle: Value) -> Diagnostic {
    let is_null = module.is_zero(handle);
    let state = if is_null { "null" } else { "undefined" };
    let help = if !is_null || Dialect::of(module) == Dialect::Hlsl {
        "assign it a resource before this use"
    } else if Dialect::of(module) == Dialect::Clang21 {
        "clang 21 does not bind arrays of resources; use clang 22 or later"
    } else {
        "give it a resource on every path; a variable that gets one later should start as `poison`"
    };
    let message = format!("this handle can be {state}, and then names no resource");
    Diagnostic::error(Code::Resource, message).help(help)
}

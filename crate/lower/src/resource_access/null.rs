//! Refuses the use of a handle that is `zeroinitializer`, `undef` or `poison`: it names no
//! resource.

use super::makes_pointer;
use dxil::Dialect;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{Builder, Module, Type, Value};
use source::{Code, Diagnostic, Result};

pub fn is_null_handle(module: &Module, value: Value) -> bool {
    is_constant_handle(module, value) && module.is_zero(value)
}

fn is_constant_handle(module: &Module, value: Value) -> bool {
    value.as_const().is_some_and(|constant| {
        matches!(
            module.types[module.constants[constant].ty],
            Type::Target { .. }
        )
    })
}

/// Whether a null handle that meets real ones is only a static variable's value before its first
/// assignment, which a right program never uses. From clang 21 it stands for an element of a
/// resource array.
pub fn means_unset(dialect: Dialect) -> bool {
    dialect.is_clang() && dialect != Dialect::Clang21
}

pub fn refuse_uses(Builder { module, body, .. }: &Builder, intrinsics: &Intrinsics) -> Result<()> {
    let takes_handle =
        |intrinsic: Intrinsic| makes_pointer(intrinsic) || intrinsic.accesses_resource();
    for (call, _) in intrinsics.calls(body, &takes_handle) {
        let Some(&handle) = body
            .call_args(call)
            .iter()
            .find(|&&arg| is_constant_handle(module, arg))
        else {
            continue;
        };
        let (state, help) = match (module.is_zero(handle), Dialect::of(module)) {
            (true, Dialect::Clang21) => (
                "null",
                "clang 21 does not bind arrays of resources; use clang 22 or later",
            ),
            (true, _) => (
                "null",
                "give it a resource on every path; a variable that gets one later should start as `poison`",
            ),
            (false, _) => ("undefined", "assign it a resource before this use"),
        };
        let error = Diagnostic::error(
            Code::Resource,
            format!("this handle can be {state}, and then names no resource"),
        );
        return Err(error.at(body[call].span).help(help).into());
    }
    Ok(())
}

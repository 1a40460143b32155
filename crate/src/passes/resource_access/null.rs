//! Accesses through a `zeroinitializer` handle, which clang 21 gives each element of a resource array.
//!
//! Its binding is not in the module. It acts as Direct3D's null descriptor does: reads give zero, and writes are lost.

use super::{follow, makes_pointer};
use crate::analysis::intrinsics::{Intrinsic, Intrinsics};
use crate::diagnostic::Diagnostic;
use crate::ir::*;

pub fn occur_in(module: &Module) -> bool {
    module
        .constants
        .iter()
        .any(|(_, found)| found.kind == ConstKind::Null && matches!(module.types[found.ty], Type::Target { .. }))
}

/// It says whether there were any.
pub fn erase_accesses(builder: &mut Builder, intrinsics: &Intrinsics, warnings: &mut Vec<Diagnostic>) -> bool {
    let Builder { module, body, .. } = builder;
    let mut calls =
        intrinsics.calls(body, &|intrinsic: Intrinsic| makes_pointer(intrinsic) || intrinsic.accesses_resource());
    calls.retain(|&(call, _)| module.is_zero(body.operand(call, 0)));
    let Some(&(first, _)) = calls.first() else { return false };
    let warning = Diagnostic::warning("resource", "this handle is null, so reads give zero and writes are lost");
    warnings.push(warning.at(body.span(first)).help("clang 21 does not bind arrays of resources; clang 22 does"));

    let (pointers, direct): (Vec<_>, Vec<_>) = calls.into_iter().partition(|call| makes_pointer(call.1));
    let (pointers, users) = follow(body, pointers.into_iter().map(|call| call.0).collect(), false);
    let accesses = users.into_iter().filter(|&user| body[user].op.accessed_operand().is_some()).collect::<Vec<_>>();
    for inst in accesses.into_iter().chain(direct.into_iter().map(|call| call.0)).chain(pointers) {
        let zero = module.const_zero(body[inst].ty);
        body.replace(inst, zero);
    }
    true
}

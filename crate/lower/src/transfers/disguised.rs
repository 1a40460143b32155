//! LLVM's optimizer copies a struct of one handle as an `i32`. Such integers get their true type
//! back.

use dxil::analysis::intrinsics::Intrinsics;
use dxil::analysis::leaves::leaf_at;
use ir::{Body, Builder, EntitySet, InstId, Op, Opcodes, Type, TypeId};
use opt::memory::access::{Place, accessed_type};

use super::pointee::Pointee;

pub fn retype_handles(builder: &mut Builder, intrinsics: &Intrinsics) {
    let mut visited = EntitySet::new();
    for access in builder.body.inst_list_of(Opcodes::ACCESS) {
        let Some(ty) = disguised_type(builder, intrinsics, access) else {
            continue;
        };
        let moved = match builder.body[access].op {
            Op::Store { .. } => builder.body.operand(access, 0).as_inst(),
            _ => Some(access),
        };
        if let Some(moved) = moved
            && let Some(web) = closed_web(builder, moved, &mut visited)
        {
            for inst in web {
                retype(builder, inst, ty);
            }
        }
    }
}

/// The type of the handle or pointer that an access moves as an `i32`.
fn disguised_type(
    builder: &mut Builder,
    intrinsics: &Intrinsics,
    access: InstId,
) -> Option<TypeId> {
    let place = Place::of(builder, access)?;
    if accessed_type(builder, access) != TypeId::I32 {
        return None;
    }
    let pointee = Pointee::of(builder, intrinsics, place.pointer, 4);
    let ty = leaf_at(builder.module, pointee.ty, pointee.offset as u64)?;
    match builder.module.types[ty] {
        Type::Target { .. } | Type::Pointer { .. } => Some(ty),
        _ => None,
    }
}

fn retype(builder: &mut Builder, inst: InstId, ty: TypeId) {
    builder.body.set_type(inst, ty);
    for index in merged_operands(builder.body, inst) {
        if let Some(old) = builder.body.operand(inst, index).as_const() {
            let new = if builder.module.is_zero(old) {
                builder.zero(ty)
            } else {
                builder.poison(ty)
            };
            builder.body.set_operand(inst, index, new);
        }
    }
}

/// Which operands a phi or a select hands on.
fn merged_operands(body: &Body, inst: InstId) -> Vec<usize> {
    match body[inst].op {
        Op::Phi => (0..body.operands(inst).len()).step_by(2).collect(),
        Op::Select => vec![1, 2],
        _ => Vec::new(),
    }
}

/// The loads, phis and selects that are connected to `start`, if nothing but stores takes their
/// values.
fn closed_web(
    builder: &Builder,
    start: InstId,
    visited: &mut EntitySet<InstId>,
) -> Option<Vec<InstId>> {
    let Builder { module, body, .. } = builder;
    let mut web = Vec::new();
    let mut worklist = vec![start];
    // The walk goes on after a failure, so that no part of an open web is later taken for closed.
    let mut is_closed = true;
    while let Some(inst) = worklist.pop() {
        if !body.is(inst, Opcodes::LOAD | Opcodes::PHI | Opcodes::SELECT) {
            is_closed = false;
            continue;
        }
        if !visited.insert(inst) {
            continue;
        }
        web.push(inst);
        worklist.extend(
            body.users(inst)
                .filter(|&user| !body.is(user, Opcodes::STORE)),
        );
        for index in merged_operands(body, inst) {
            let input = body.operand(inst, index);
            match input.as_inst() {
                Some(input) => worklist.push(input),
                None => is_closed &= module.is_undefined(input) || module.is_zero(input),
            }
        }
    }
    is_closed.then_some(web)
}

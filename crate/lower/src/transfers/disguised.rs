//! LLVM's optimizer copies a struct of one handle as an `i32`. Such integers get their true type
//! back.

use super::guide::Guide;
use dxil::analysis::intrinsics::Intrinsics;
use dxil::analysis::leaves::leaf_at;
use ir::*;
use opt::memory::access::{Place, accessed_type};

pub fn retype_handles(builder: &mut Builder, intrinsics: &Intrinsics) {
    let mut is_seen = vec![false; builder.body.inst_count()];
    for access in builder.body.inst_list_of(Opcodes::ACCESS) {
        let Some(place) =
            Place::of(builder, access).filter(|_| accessed_type(builder, access) == TypeId::I32)
        else {
            continue;
        };
        let Guide { ty, offset, .. } = Guide::of(builder, intrinsics, place.pointer, 4);
        let is_reference = |&ty: &TypeId| {
            matches!(
                builder.module.types[ty],
                Type::Target { .. } | Type::Pointer { .. }
            )
        };
        let Some(ty) = leaf_at(builder.module, ty, offset as u64).filter(is_reference) else {
            continue;
        };
        let value = match builder.body[access].op {
            Op::Store { .. } => builder.body.operand(access, 0).as_inst(),
            _ => Some(access),
        };
        for inst in value
            .and_then(|value| only_moved(builder, value, &mut is_seen))
            .unwrap_or_default()
        {
            builder.body.set_type(inst, ty);
            for index in inputs(builder.body, inst) {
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
    }
}

/// Which operands a phi or a select hands on.
fn inputs(body: &Body, inst: InstId) -> impl Iterator<Item = usize> + use<> {
    match body[inst].op {
        Op::Phi => (0..body.operands(inst).len()).step_by(2),
        Op::Select => (1..3).step_by(1),
        _ => (0..0).step_by(1),
    }
}

/// The loads, phis and selects that are connected to `start`, if nothing but stores takes their
/// values.
fn only_moved(
    Builder { module, body, .. }: &Builder,
    start: InstId,
    is_seen: &mut [bool],
) -> Option<Vec<InstId>> {
    let (mut web, mut pending, mut is_closed) = (Vec::new(), vec![start], true);
    while let Some(inst) = pending.pop() {
        if !matches!(body[inst].op, Op::Load { .. } | Op::Phi | Op::Select) {
            is_closed = false;
        } else if !std::mem::replace(&mut is_seen[inst.index()], true) {
            web.push(inst);
            pending.extend(
                body.users(inst)
                    .filter(|&user| !matches!(body[user].op, Op::Store { .. })),
            );
            for input in inputs(body, inst).map(|index| body.operand(inst, index)) {
                pending.extend(input.as_inst());
                is_closed &= input.as_inst().is_some()
                    || module.is_undefined(input)
                    || module.is_zero(input);
            }
        }
    }
    is_closed.then_some(web)
}

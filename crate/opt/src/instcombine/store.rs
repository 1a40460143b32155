//! A vector that is loaded, changed in one lane and stored back becomes a store of that lane.
//!
//! Clang 21 writes `v[i] = x` so. Stored whole, threads that each write their own lane would undo
//! one another's work.

use super::rewrite;
use dxil::analysis::intrinsics::{Effect, Intrinsics};
use ir::*;

/// How many instructions may stand between the load and the store.
const DISTANCE: usize = 16;

pub fn one_lane(builder: &mut Builder, intrinsics: &Intrinsics, store: InstId) -> Option<Value> {
    let (body, types) = (&*builder.body, &builder.module.types);
    let &[vector, pointer] = body.operands(store) else {
        return None;
    };
    let (Op::InsertElement, &[loaded, value, index]) = body.definition(vector)? else {
        return None;
    };
    let load = loaded
        .as_inst()
        .filter(|&load| is_plain_load(body, load) && body.operand(load, 0) == pointer)?;
    let (element, lanes) = (
        builder.type_of(value),
        u64::from(types.lanes(body[load].ty)?),
    );
    let size = types.size(element);
    let has_own_bytes = types.scalar_bits(element).map(u64::from) == Some(size * 8);
    let Op::Store {
        align,
        atomic: None,
    } = body[store].op
    else {
        return None;
    };
    if !has_own_bytes
        || body[store].flags.contains(Flags::VOLATILE)
        || builder.module.has_typed_pointers
    {
        return None;
    }
    let mut between =
        std::iter::successors(body.previous_inst(store), |&inst| body.previous_inst(inst))
            .take(DISTANCE);
    between
        .find(|&inst| inst == load || may_write(body, intrinsics, inst))
        .filter(|&inst| inst == load)?;

    // A lane past the end makes the whole vector poison, but must not write beside it.
    let index = builder.before(store).resize(index, TypeId::I32, false);
    let (is_inside, first) = (
        builder.icmp_int(IntPredicate::Ult, index, lanes),
        builder.i32(0),
    );
    let index = builder.select(is_inside, index, first);
    let place = builder.gep(element, pointer, &[index]);
    rewrite(
        builder,
        store,
        Op::Store {
            align: align.min(Align::of(size)),
            atomic: None,
        },
        &[value, place],
    )
}

fn is_plain_load(body: &Body, inst: InstId) -> bool {
    matches!(body[inst].op, Op::Load { atomic: None, .. })
        && !body[inst].flags.contains(Flags::VOLATILE)
}

fn may_write(body: &Body, intrinsics: &Intrinsics, inst: InstId) -> bool {
    match body[inst].op {
        Op::Call { callee, .. } => {
            intrinsics[callee].is_none_or(|intrinsic| intrinsic.effect() == Effect::Write)
        }
        Op::Fence(_) => true,
        op => op.accessed_operand().is_some() && !is_plain_load(body, inst),
    }
}

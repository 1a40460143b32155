//! Rules for loads and stores.

use std::iter::successors;

use dxil::analysis::effects::Effects;
use dxil::analysis::leaves::read_constant;
use ir::{Align, Body, Builder, Flags, InstId, IntPredicate, Op, TypeId, Value};

use super::patterns::rewrite;
use crate::memory::access::constant_behind;

/// How many pointers are looked at between a load and the constant that it reads. Before `sroa` a
/// chain of GEPs may have any length.
const MAX_ADDRESS_DEPTH: usize = 8;
/// How many instructions before a store the load of its vector may be.
const MAX_LOAD_DISTANCE: usize = 16;

/// Folds a load of a number from a constant global.
pub(super) fn load(builder: &mut Builder, load: InstId, pointer: Value) -> Option<Value> {
    let body = &*builder.body;
    let gep_base = |&value: &Value| match body.definition(value)? {
        (Op::Gep { .. }, &[base, ..]) => Some(base),
        _ => None,
    };
    let mut chain = successors(Some(pointer), gep_base).take(MAX_ADDRESS_DEPTH);
    if !is_plain_load(body, load) || !chain.any(|link| link.as_const().is_some()) {
        return None;
    }
    let (table, offset) = constant_behind(builder, pointer)?;
    read_constant(builder.module, table, offset.into(), body[load].ty).map(Value::from)
}

/// Turns a vector that is loaded, changed in one lane and stored back into a store of that lane.
///
/// This is one way to write `v[i] = x`. Stored whole, threads that each write their own lane would
/// undo one another's work.
pub(super) fn store(
    builder: &mut Builder,
    effects: &Effects,
    store: InstId,
    vector: Value,
    pointer: Value,
) -> Option<Value> {
    let body = &*builder.body;
    let Op::Store {
        align,
        atomic: None,
    } = body[store].op
    else {
        return None;
    };
    let (Op::InsertElement, &[loaded, value, index]) = body.definition(vector)? else {
        return None;
    };
    let load = loaded.as_inst()?;
    let types = &builder.module.types;
    let element = builder.type_of(value);
    let size = types.size(element);
    let fills_its_bytes = u64::from(types.scalar_bits(element)?) == size * 8;
    if !fills_its_bytes
        || builder.module.has_typed_pointers
        || body[store].flags.contains(Flags::VOLATILE)
        || !is_plain_load(body, load)
        || body.operand(load, 0) != pointer
        || !follows_without_writes(builder, effects, load, store)
    {
        return None;
    }

    // A lane past the end makes the whole vector poison, but must not write beside it.
    let lanes = types.lanes(body[load].ty)?;
    let index = builder.before(store).resize(index, TypeId::I32, false);
    let is_inside = builder.icmp_int(IntPredicate::Ult, index, lanes.into());
    let first_lane = builder.i32(0);
    let index = builder.select(is_inside, index, first_lane);
    let lane_pointer = builder.gep(element, pointer, &[index]);
    let op = Op::Store {
        align: align.min(Align::of(size)),
        atomic: None,
    };
    rewrite(builder, store, op, &[value, lane_pointer])
}

/// Whether `store` comes soon after `load` in its block, with no side effect between them.
fn follows_without_writes(
    builder: &Builder,
    effects: &Effects,
    load: InstId,
    store: InstId,
) -> bool {
    let Builder { module, body, .. } = builder;
    successors(body.previous_inst(store), |&inst| body.previous_inst(inst))
        .take(MAX_LOAD_DISTANCE)
        .take_while(|&inst| !effects.of_inst(module, body, inst).has_side_effects())
        .any(|inst| inst == load)
}

fn is_plain_load(body: &Body, inst: InstId) -> bool {
    matches!(body[inst].op, Op::Load { atomic: None, .. })
        && !body[inst].flags.contains(Flags::VOLATILE)
}

//! Rules for the lanes of vectors and the members of aggregates.

use super::rewrite;
use ir::*;

/// How many inserts and shuffles back a lane is looked for. The scalarizer finds the others.
const LOOK_BACK: usize = 16;

/// `extractelement`, or `extractvalue` with one index.
#[inline]
pub fn member(builder: &mut Builder, inst: InstId, whole: Value, index: Value) -> Option<Value> {
    let (mut source, mut at) = (whole, builder.module.as_int(index)?);
    if whole.as_const().is_none() && !is_assembled(builder.body, whole) {
        return None;
    }
    let ty = builder.body[inst].ty;
    for _ in 0..LOOK_BACK {
        if at >= builder.module.types.member_count(builder.type_of(source))? {
            return Some(builder.poison(ty));
        }
        if let Some(constant) = source.as_const() {
            return builder.module.const_member(constant, at).map(Value::from);
        }
        (source, at) = match builder.body.definition(source) {
            Some((Op::InsertElement | Op::InsertValue, &[rest, value, ref path @ ..])) => {
                match (builder.module.as_int(*path.first()?), path.len()) {
                    (Some(place), _) if place != at => (rest, at),
                    (Some(_), 1) => return Some(value),
                    _ => break,
                }
            }
            Some((Op::ShuffleVector, &[left, right, mask])) => {
                let count = builder.module.types.member_count(builder.type_of(left))?;
                match picked(builder, mask, at) {
                    Some(pick) if pick < count => (left, pick),
                    Some(pick) => (right, pick - count),
                    None => return Some(builder.poison(ty)),
                }
            }
            _ => break,
        };
    }
    if is_assembled(builder.body, source) {
        return None;
    }
    let (op, at) = (builder.body[inst].op, builder.i32(at as u32));
    rewrite(builder, inst, op, &[source, at])
}

fn is_assembled(body: &Body, value: Value) -> bool {
    value.as_inst().is_some_and(|inst| {
        matches!(
            body[inst].op,
            Op::InsertElement | Op::InsertValue | Op::ShuffleVector
        )
    })
}

fn picked(builder: &mut Builder, mask: Value, lane: u64) -> Option<u64> {
    let pick = builder.module.const_member(mask.as_const()?, lane)?;
    builder.module.as_int(pick)
}

/// A shuffle that gives back one of its operands.
pub fn shuffle(
    builder: &mut Builder,
    ty: TypeId,
    left: Value,
    right: Value,
    mask: Value,
) -> Option<Value> {
    let count = builder
        .module
        .types
        .member_count(ty)
        .filter(|_| builder.type_of(left) == ty)?;
    let mut keeps = |first| {
        (0..count).all(|lane| picked(builder, mask, lane).is_none_or(|pick| pick == first + lane))
    };
    if keeps(0) {
        Some(left)
    } else {
        keeps(count).then_some(right)
    }
}

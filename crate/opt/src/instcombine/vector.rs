//! Rules for the lanes of vectors and the members of aggregates.

use ir::{Body, Builder, InstId, Op, TypeId, Value};

use super::patterns::rewrite;

/// How many inserts and shuffles back a member is looked for. The scalarizer finds the others.
const MAX_DEPTH: usize = 16;

/// Follows an `extractelement`, or an `extractvalue` with one index, back to where the member is
/// from.
pub(super) fn extract(
    builder: &mut Builder,
    inst: InstId,
    whole: Value,
    index: Value,
) -> Option<Value> {
    let mut index = builder.module.as_int(index)?;
    if whole.as_const().is_none() && !is_assembled(builder.body, whole) {
        return None;
    }
    let ty = builder.body[inst].ty;
    let mut source = whole;
    for _ in 0..MAX_DEPTH {
        if index >= builder.module.types.member_count(builder.type_of(source))? {
            return Some(builder.poison(ty));
        }
        if let Some(constant) = source.as_const() {
            return builder
                .module
                .const_member(constant, index)
                .map(Value::from);
        }
        match builder.body.definition(source) {
            Some((Op::InsertElement | Op::InsertValue, &[rest, value, first, ref deeper @ ..])) => {
                match builder.module.as_int(first) {
                    Some(inserted) if inserted != index => source = rest,
                    Some(_) if deeper.is_empty() => return Some(value),
                    _ => break,
                }
            }
            Some((Op::ShuffleVector, &[left, right, mask])) => {
                let count = builder.module.types.member_count(builder.type_of(left))?;
                (source, index) = match mask_lane(builder, mask, index) {
                    Some(pick) if pick < count => (left, pick),
                    Some(pick) => (right, pick - count),
                    None => return Some(builder.poison(ty)),
                };
            }
            _ => break,
        }
    }
    if is_assembled(builder.body, source) {
        return None;
    }
    let index = builder.i32(index as u32);
    rewrite(builder, inst, builder.body[inst].op, &[source, index])
}

fn is_assembled(body: &Body, value: Value) -> bool {
    matches!(
        body.definition(value),
        Some((Op::InsertElement | Op::InsertValue | Op::ShuffleVector, _))
    )
}

/// The input that a shuffle picks for `lane`, unless that is undefined.
fn mask_lane(builder: &mut Builder, mask: Value, lane: u64) -> Option<u64> {
    let pick = builder.module.const_member(mask.as_const()?, lane)?;
    builder.module.as_int(pick)
}

/// Folds a shuffle that gives back one of its operands.
pub(super) fn shuffle(
    builder: &mut Builder,
    ty: TypeId,
    left: Value,
    right: Value,
    mask: Value,
) -> Option<Value> {
    if builder.type_of(left) != ty {
        return None;
    }
    let count = builder.module.types.member_count(ty)?;
    let mut counts_up_from = |first| {
        (0..count)
            .all(|lane| mask_lane(builder, mask, lane).is_none_or(|pick| pick == first + lane))
    };
    if counts_up_from(0) {
        Some(left)
    } else {
        counts_up_from(count).then_some(right)
    }
}

//! Indexes a list of SSA values at run time, with selects.

use ir::{BinaryOp, Builder, CastOp, ConstKind, IntPredicate, Op, TypeId, Value};

/// How many phis and selects are looked through for the values of an index.
const SEARCH_DEPTH: u32 = 2;

/// The value whose number equals `index`. Among numbers, any other index gives zero, which is what
/// Direct3D reads outside an array that is in memory.
pub fn choose(builder: &mut Builder, index: Value, numbered: &[(u32, Value)]) -> Option<Value> {
    let (&(_, first), rest) = numbered.split_first()?;
    let ty = builder.type_of(first);
    let types = &builder.module.types;
    let is_number = types.scalar_bits(types.scalar(ty)).is_some();
    let is_inside = largest(builder, index, SEARCH_DEPTH)
        .is_some_and(|largest| largest < numbered.len() as u64);
    let (mut chosen, candidates) = if is_number && !is_inside && !rest.is_empty() {
        (builder.zero(ty), numbered)
    } else {
        (first, rest)
    };
    for &(number, value) in candidates {
        chosen = replace_at(builder, index, number, value, chosen);
    }
    Some(chosen)
}

/// The most that an index can be, if its instructions tell.
fn largest(builder: &Builder, index: Value, depth: u32) -> Option<u64> {
    let Some((op, operands)) = builder.body.definition(index) else {
        return builder.module.as_int(index);
    };
    let constant = |operand: usize| builder.module.as_int(operands[operand]);
    let largest_of = |values: &[Value], step: usize| {
        let depth = depth.checked_sub(1)?;
        let mut values = values.iter().step_by(step);
        values.try_fold(0, |most, &value| {
            Some(most.max(largest(builder, value, depth)?))
        })
    };
    match op {
        Op::Binary(BinaryOp::And) => constant(1),
        Op::Binary(BinaryOp::URem) => constant(1)?.checked_sub(1),
        Op::Cast(CastOp::ZExt) if builder.type_of(operands[0]) == TypeId::I1 => Some(1),
        Op::Select => largest_of(&operands[1..], 1),
        Op::Phi => largest_of(operands, 2),
        _ => None,
    }
}

/// `new` if `index` is `number`, and else `old`. Where one of them is poison, the other will do.
pub fn replace_at(
    builder: &mut Builder,
    index: Value,
    number: u32,
    new: Value,
    old: Value,
) -> Value {
    let is_poison = |value| builder.module.const_kind(value) == Some(&ConstKind::Poison);
    if new == old || is_poison(new) {
        return old;
    }
    if is_poison(old) {
        return new;
    }
    let is_chosen = builder.icmp_int(IntPredicate::Eq, index, number.into());
    builder.select(is_chosen, new, old)
}

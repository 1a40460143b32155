//! Indexes a list of SSA values at run time, with selects.

use ir::{Builder, ConstKind, IntPredicate, Value};

/// The value whose number equals `index`. Any other index gives one of the values.
pub fn choose(builder: &mut Builder, index: Value, numbered: &[(u32, Value)]) -> Option<Value> {
    let (&(_, mut chosen), rest) = numbered.split_first()?;
    for &(number, value) in rest {
        chosen = replace_at(builder, index, number, value, chosen);
    }
    Some(chosen)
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

//! The passes over variables: locals, constant tables, static globals and groupshared memory.
//!
//! A variable is bytes. Its declared type gives its size and hints at what it holds; its accesses
//! decide the rest.

pub mod access;
pub mod chains;
pub mod join;
pub mod merges;
pub mod survey;

pub use access::{Place, accessed_type};

use ir::*;

/// The value whose number equals `index`, by a chain of selects. Any other index gives one of the
/// values.
pub fn choose(builder: &mut Builder, index: Value, numbered: &[(u32, Value)]) -> Option<Value> {
    let (&(_, first), rest) = numbered.split_first()?;
    Some(rest.iter().fold(first, |old, &(number, new)| {
        replace_at(builder, index, number, new, old)
    }))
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
    } else if is_poison(old) {
        return new;
    }
    let is_chosen = builder.icmp_int(IntPredicate::Eq, index, number.into());
    builder.select(is_chosen, new, old)
}

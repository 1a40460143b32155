//! Tells which bits of an integer can be set, from the few instructions that make it.

use ir::{BinaryOp, Builder, CastOp, Op, Value, low_bits};

use super::patterns::{binary_operands, int_width};

/// How many instructions back a value is followed.
const MAX_DEPTH: u32 = 4;

/// A mask that covers every bit that can be set. The value is an integer of at most 64 bits.
pub(super) fn possible_ones(builder: &Builder, value: Value) -> u64 {
    ones_within(builder, value, MAX_DEPTH)
}

fn ones_within(builder: &Builder, value: Value, depth: u32) -> u64 {
    let Some(width) = int_width(builder, builder.type_of(value)) else {
        return builder.module.as_int(value).unwrap_or(u64::MAX);
    };
    let ones = |value| ones_within(builder, value, depth - 1);
    let mask = match builder.body.definition(value) {
        None => builder.module.as_int(value).unwrap_or(u64::MAX),
        Some(_) if depth == 0 => u64::MAX,
        Some((Op::Cast(CastOp::ZExt | CastOp::Trunc), &[source])) => ones(source),
        Some((Op::Select, &[_, then, otherwise])) => ones(then) | ones(otherwise),
        Some((Op::Binary(op), &[left, right])) => match (op, builder.module.as_int(right)) {
            (BinaryOp::And, _) => ones(left) & ones(right),
            (BinaryOp::Or | BinaryOp::Xor, _) => ones(left) | ones(right),
            (BinaryOp::Shl, Some(shift)) if shift < width.into() => ones(left) << shift,
            (BinaryOp::LShr, Some(shift)) if shift < width.into() => ones(left) >> shift,
            (BinaryOp::URem, Some(divisor @ 1..)) => {
                low_bits(u64::BITS - (divisor - 1).leading_zeros())
            }
            _ => u64::MAX,
        },
        Some(_) => u64::MAX,
    };
    mask & low_bits(width)
}

/// An earlier value with the same bits under `demanded`. It takes apart what `or` has packed and
/// `and` has masked.
pub(super) fn source_of_bits(builder: &Builder, value: Value, demanded: u64) -> Option<Value> {
    if let Some((left, right)) = binary_operands(builder.body, value, BinaryOp::And) {
        let mask = builder.module.as_int(right)?;
        return (mask & demanded == demanded).then_some(left);
    }
    let (left, right) = binary_operands(builder.body, value, BinaryOp::Or)?;
    let adds_nothing = |part| possible_ones(builder, part) & demanded == 0;
    if adds_nothing(right) {
        Some(left)
    } else {
        adds_nothing(left).then_some(right)
    }
}

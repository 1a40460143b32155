//! Which bits of an integer can be set, from the few instructions that make it.

use super::binary_operands;
use ir::*;

const LOOK_BACK: u32 = 4;

/// A mask that covers every bit that can be set. The value is an integer of at most 64 bits.
pub fn possible_ones(builder: &Builder, value: Value) -> u64 {
    ones_within(builder, value, LOOK_BACK)
}

fn ones_within(builder: &Builder, value: Value, depth: u32) -> u64 {
    let width = builder
        .module
        .types
        .int_bits(builder.type_of(value))
        .unwrap_or(64);
    let ones = |value| ones_within(builder, value, depth - 1);
    let mask = match builder
        .body
        .definition(value)
        .filter(|_| depth > 0 && width <= 64)
    {
        Some((Op::Cast(CastOp::ZExt | CastOp::Trunc), &[from])) => ones(from),
        Some((Op::Select, &[_, then, otherwise])) => ones(then) | ones(otherwise),
        Some((Op::Binary(op), &[left, right])) => match (op, builder.module.as_int(right)) {
            (BinaryOp::And, _) => ones(left) & ones(right),
            (BinaryOp::Or | BinaryOp::Xor, _) => ones(left) | ones(right),
            (BinaryOp::Shl, Some(shift)) if shift < width.into() => ones(left) << shift,
            (BinaryOp::LShr, Some(shift)) if shift < width.into() => ones(left) >> shift,
            (BinaryOp::URem, Some(divisor @ 1..)) => low_bits(64 - (divisor - 1).leading_zeros()),
            _ => u64::MAX,
        },
        _ => builder.module.as_int(value).unwrap_or(u64::MAX),
    };
    mask & low_bits(width)
}

/// An earlier value with the same bits under `wanted`. It takes apart what `or` has packed and
/// `and` has masked.
pub fn source_of_bits(builder: &Builder, value: Value, wanted: u64) -> Option<Value> {
    if let Some((left, right)) = binary_operands(builder.body, value, BinaryOp::And) {
        return (builder.module.as_int(right)? & wanted == wanted).then_some(left);
    }
    let (left, right) = binary_operands(builder.body, value, BinaryOp::Or)?;
    let adds_nothing = |part| possible_ones(builder, part) & wanted == 0;
    if adds_nothing(right) {
        Some(left)
    } else {
        adds_nothing(left).then_some(right)
    }
}

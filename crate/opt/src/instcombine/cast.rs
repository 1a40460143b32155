//! Rules for casts.

use ir::BinaryOp::{Add, And, LShr, Mul};
use ir::CastOp::{Bitcast, FpExt, FpTrunc, SExt, Trunc, ZExt};
use ir::{Builder, CastOp, InstId, Op, TypeId, Value, Values, low_bits};

use super::bits::source_of_bits;
use super::patterns::{binary_operands, int_width};

/// How many factors deep a wide product is taken apart.
const MAX_PRODUCT_DEPTH: u32 = 3;

pub(super) fn cast(builder: &mut Builder, inst: InstId, op: CastOp, value: Value) -> Option<Value> {
    let ty = builder.body[inst].ty;
    let types = &builder.module.types;
    // A cast to a pointer is for the memory passes.
    types.scalar_bits(types.scalar(ty))?;
    if builder.type_of(value) == ty {
        return Some(value);
    }
    builder.before(inst);
    match (builder.body.definition(value)?, op) {
        ((Op::Cast(inner), &[source]), _) => match (inner, op) {
            (ZExt, ZExt | SExt) | (SExt, SExt) | (FpExt, FpExt) | (Bitcast, Bitcast) => {
                Some(builder.cast(inner, source, ty))
            }
            (ZExt | SExt | Trunc, Trunc) => Some(builder.resize(source, ty, inner == SExt)),
            (FpExt, FpTrunc) if builder.type_of(source) == ty => Some(source),
            (Trunc, ZExt) if builder.type_of(source) == ty && int_width(builder, ty).is_some() => {
                let kept = int_width(builder, builder.type_of(value))?;
                Some(builder.binary_int(And, source, low_bits(kept)))
            }
            _ => None,
        },
        (_, Bitcast) => slice_of_lanes(builder, value, ty),
        (_, Trunc) => truncation(builder, value, ty),
        _ => None,
    }
}

fn truncation(builder: &mut Builder, value: Value, ty: TypeId) -> Option<Value> {
    let kept = int_width(builder, ty)?;
    if int_width(builder, builder.type_of(value)).is_some()
        && let Some(source) = source_of_bits(builder, value, low_bits(kept))
    {
        return Some(builder.cast(Trunc, source, ty));
    }
    halved_product(builder, value, ty)
}

/// Turns several lanes that are taken as one wide integer into a shuffle, which needs no such
/// integer. An example is a matrix's column, as one lane of `<4 x i128>`.
fn slice_of_lanes(builder: &mut Builder, wide: Value, ty: TypeId) -> Option<Value> {
    let (Op::ExtractElement, &[regrouped, index]) = builder.body.definition(wide)? else {
        return None;
    };
    let (Op::Cast(Bitcast), &[source]) = builder.body.definition(regrouped)? else {
        return None;
    };
    let types = &builder.module.types;
    let source_type = builder.type_of(source);
    let element = types.scalar(source_type);
    let lane_bits = types.scalar_bits(element)?;
    let wide_bits = types.int_bits(builder.type_of(wide))?;
    if wide_bits <= u64::BITS || wide_bits % lane_bits != 0 {
        return None;
    }
    let count = wide_bits / lane_bits;
    let index = u32::try_from(builder.module.as_int(index)?).ok()?;
    if index >= types.lanes(source_type)? / count {
        return None;
    }

    let first = index * count;
    let picks: Values = (first..first + count)
        .map(|lane| builder.i32(lane))
        .collect();
    let mask_type = builder.module.types.vector(TypeId::I32, count);
    let slice_type = builder.module.types.vector(element, count);
    let unused = builder.poison(source_type);
    let mask = builder.compose(mask_type, &picks);
    let slice = builder.emit(Op::ShuffleVector, slice_type, &[source, unused, mask]);
    Some(builder.cast(Bitcast, slice, ty))
}

/// Computes in `ty` a product that is halved with one bit to spare, in `i33` or `i65`, and so needs
/// no wider integers. The closed form of a counting loop, `n * (n - 1) / 2`, comes so.
fn halved_product(builder: &mut Builder, shifted: Value, ty: TypeId) -> Option<Value> {
    let (product, shift) = binary_operands(builder.body, shifted, LShr)?;
    let product_width = builder.module.types.int_bits(builder.type_of(product))?;
    if product_width != int_width(builder, ty)? + 1
        || builder.module.as_int(shift) != Some(1)
        || !is_product_of(builder, product, ty, MAX_PRODUCT_DEPTH)
    {
        return None;
    }
    let (_, half) = low_and_half(builder, product);
    Some(half)
}

/// Whether every factor of `value` is extended from `ty`.
fn is_product_of(builder: &Builder, value: Value, ty: TypeId, depth: u32) -> bool {
    match builder.body.definition(value) {
        Some((Op::Cast(ZExt), &[factor])) => builder.type_of(factor) == ty,
        Some((Op::Binary(Mul), factors)) if depth > 0 => factors
            .iter()
            .all(|&factor| is_product_of(builder, factor, ty, depth - 1)),
        _ => false,
    }
}

/// The low bits of a product and of its half, by `a * b / 2 = a / 2 * b + (a & 1) * (b / 2)`.
fn low_and_half(builder: &mut Builder, value: Value) -> (Value, Value) {
    let Some((a, b)) = binary_operands(builder.body, value, Mul) else {
        let low = match builder.body.definition(value) {
            Some((Op::Cast(ZExt), &[factor])) => factor,
            _ => value,
        };
        return (low, builder.binary_int(LShr, low, 1));
    };
    let (a, half_a) = low_and_half(builder, a);
    let (b, half_b) = low_and_half(builder, b);
    let odd = builder.binary_int(And, a, 1);
    let even_part = builder.binary(Mul, half_a, b);
    let odd_part = builder.binary(Mul, odd, half_b);
    let low = builder.binary(Mul, a, b);
    (low, builder.binary(Add, even_part, odd_part))
}

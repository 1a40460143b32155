//! Rules for casts.

use CastOp::*;

use super::bits::source_of_bits;
use super::{binary_operands, width};
use ir::*;

/// How many factors deep a wide product is taken apart.
const PRODUCT_DEPTH: u32 = 3;

pub fn cast(builder: &mut Builder, inst: InstId, op: CastOp, value: Value) -> Option<Value> {
    let ty = builder.body[inst].ty;
    builder
        .module
        .types
        .scalar_bits(builder.module.types.scalar(ty))?;
    if builder.type_of(value) == ty {
        return Some(value);
    }
    builder.before(inst);
    if let (Op::Cast(inner), &[source]) = builder.body.definition(value)? {
        return match (inner, op) {
            (ZExt, ZExt | SExt) | (SExt, SExt) | (FpExt, FpExt) | (Bitcast, Bitcast) => {
                Some(builder.cast(inner, source, ty))
            }
            (ZExt | SExt | Trunc, Trunc) => Some(builder.resize(source, ty, inner == SExt)),
            (FpExt, FpTrunc) => (builder.type_of(source) == ty).then_some(source),
            (Trunc, ZExt) if builder.type_of(source) == ty => {
                let kept = width(builder, ty).and(width(builder, builder.type_of(value)))?;
                Some(builder.binary_int(BinaryOp::And, source, low_bits(kept)))
            }
            _ => None,
        };
    }
    if op == Bitcast {
        return slice_of_lanes(builder, value, ty);
    }
    let kept = width(builder, ty).filter(|_| op == Trunc)?;
    match width(builder, builder.type_of(value))
        .and_then(|_| source_of_bits(builder, value, low_bits(kept)))
    {
        Some(source) => Some(builder.cast(Trunc, source, ty)),
        None => halved_product(builder, value, ty),
    }
}

/// LLVM takes a matrix's column as one lane of `<4 x i128>`. As a shuffle it needs no such integer.
fn slice_of_lanes(builder: &mut Builder, wide: Value, ty: TypeId) -> Option<Value> {
    let (Op::ExtractElement, &[regrouped, index]) = builder.body.definition(wide)? else {
        return None;
    };
    let (Op::Cast(Bitcast), &[source]) = builder.body.definition(regrouped)? else {
        return None;
    };
    let (types, source_type) = (&builder.module.types, builder.type_of(source));
    let (element, bits) = (
        types.scalar(source_type),
        types
            .int_bits(builder.type_of(wide))
            .filter(|&bits| bits > 64)?,
    );
    let count = types
        .scalar_bits(element)
        .filter(|lane| bits % lane == 0)
        .map(|lane| bits / lane)?;
    let first = u32::try_from(builder.module.as_int(index)?)
        .ok()?
        .checked_mul(count)?;
    let lanes = first
        ..first
            .checked_add(count)
            .filter(|&end| Some(end) <= types.lanes(source_type))?;

    let picks: Values = lanes.map(|lane| builder.i32(lane)).collect();
    let [mask_type, slice_type] =
        [TypeId::I32, element].map(|lane| builder.module.types.vector(lane, count));
    let operands = [
        source,
        builder.poison(source_type),
        builder.compose(mask_type, &picks),
    ];
    let slice = builder.emit(Op::ShuffleVector, slice_type, &operands);
    Some(builder.cast(Bitcast, slice, ty))
}

/// LLVM sums a counting loop as `n * (n - 1) / 2` with one bit to spare, in `i33` or `i65`. Done in
/// the type of the result, it needs no 64-bit integers, or no wider ones.
fn halved_product(builder: &mut Builder, shifted: Value, ty: TypeId) -> Option<Value> {
    let (product, shift) = binary_operands(builder.body, shifted, BinaryOp::LShr)?;
    let has_spare_bit =
        builder.module.types.int_bits(builder.type_of(shifted))? == width(builder, ty)? + 1;
    let applies = has_spare_bit && builder.module.as_int(shift) == Some(1);
    (applies && is_product_of(builder, product, ty, PRODUCT_DEPTH))
        .then(|| low_and_half(builder, product).1)
}

/// Whether every factor of `value` is extended from `ty`.
fn is_product_of(builder: &Builder, value: Value, ty: TypeId, depth: u32) -> bool {
    match builder.body.definition(value) {
        Some((Op::Cast(ZExt), &[factor])) => builder.type_of(factor) == ty,
        Some((Op::Binary(BinaryOp::Mul), factors)) if depth > 0 => factors
            .iter()
            .all(|&factor| is_product_of(builder, factor, ty, depth - 1)),
        _ => false,
    }
}

/// The low bits of a product and of its half, by `a * b / 2 = a / 2 * b + (a & 1) * (b / 2)`.
fn low_and_half(builder: &mut Builder, value: Value) -> (Value, Value) {
    use BinaryOp::{Add, And, LShr, Mul};
    let Some((a, b)) = binary_operands(builder.body, value, Mul) else {
        let low = builder
            .body
            .definition(value)
            .map_or(value, |(_, operands)| operands[0]);
        return (low, builder.binary_int(LShr, low, 1));
    };
    let ((a, half_a), (b, half_b)) = (low_and_half(builder, a), low_and_half(builder, b));
    let odd = builder.binary_int(And, a, 1);
    let (most, rest) = (
        builder.binary(Mul, half_a, b),
        builder.binary(Mul, odd, half_b),
    );
    (builder.binary(Mul, a, b), builder.binary(Add, most, rest))
}

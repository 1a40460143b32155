//! Algebra on integers. The results have no flags, so they wrap.

use ir::BinaryOp::{AShr, Add, And, LShr, Mul, Or, SDiv, SRem, Shl, Sub, UDiv, URem, Xor};
use ir::CastOp::{SExt, SiToFp, Trunc, UiToFp, ZExt};
use ir::{BinaryOp, Builder, CastOp, IntPredicate, Op, TypeId, Value, low_bits};

use super::boolean::extended_boolean;
use crate::instcombine::bits::possible_ones;
use crate::instcombine::patterns::{binary_operands, common_operand, int_width, sole_operands};

/// The `x` and `c` of a sum `x + c` that has one use.
fn sole_offset(builder: &Builder, value: Value) -> Option<(Value, Value)> {
    sole_operands(builder.body, value, Add).filter(|&(_, c)| builder.module.as_int(c).is_some())
}

fn is_non_negative(builder: &Builder, value: Value, width: u32) -> bool {
    possible_ones(builder, value) >> (width - 1) == 0
}

pub(super) fn binary(
    builder: &mut Builder,
    op: BinaryOp,
    left: Value,
    right: Value,
) -> Option<Value> {
    let ty = builder.type_of(left);
    let width = int_width(builder, ty)?;
    let is_by_constant = right.as_const().is_some();
    match op {
        // Unsigned operations have more rules, and are cheaper.
        SDiv | SRem | AShr
            if is_non_negative(builder, left, width) && is_non_negative(builder, right, width) =>
        {
            let unsigned = match op {
                SDiv => UDiv,
                SRem => URem,
                _ => LShr,
            };
            Some(builder.binary(unsigned, left, right))
        }
        Shl if sole_operands(builder.body, left, And).is_some() => {
            move_field(builder, left, builder.module.as_int(right)?, width)
        }
        // Constants move outwards, where they meet and leave a sum that others share.
        Mul | Shl if is_by_constant => {
            let (x, offset) = sole_offset(builder, left)?;
            let scaled = builder.binary(op, x, right);
            let offset = builder.binary(op, offset, right);
            Some(builder.binary(Add, scaled, offset))
        }
        Add | Sub if !is_by_constant => {
            gather_offsets(builder, op, left, right).or_else(|| factor(builder, op, left, right))
        }
        And | Or | Xor => {
            let (a, b) = (
                extended_boolean(builder, left)?,
                extended_boolean(builder, right)?,
            );
            let frees =
                |value: Value| value.as_const().is_some() || builder.body.only_use(value).is_some();
            (frees(left) || frees(right)).then(|| {
                let both = builder.binary(op, a, b);
                builder.cast(ZExt, both, ty)
            })
        }
        _ => None,
    }
}

/// `((x >> from) & mask) << to` needs only one shift, and then the mask.
fn move_field(builder: &mut Builder, field: Value, to: u64, width: u32) -> Option<Value> {
    let (shifted, mask) = binary_operands(builder.body, field, And)?;
    let (x, from) = binary_operands(builder.body, shifted, LShr)
        .or_else(|| binary_operands(builder.body, shifted, AShr))?;
    let (from, mask) = (builder.module.as_int(from)?, builder.module.as_int(mask)?);
    builder.body.only_use(shifted.as_inst()?)?;
    // The mask must leave out the bits that the first shift brought in.
    if from.max(to) >= width.into() || mask > low_bits(width) >> from {
        return None;
    }
    let direction = if to > from { Shl } else { LShr };
    let moved = builder.binary_int(direction, x, to.abs_diff(from));
    Some(builder.binary_int(And, moved, mask << to))
}

/// `(x + c) + y` is `(x + y) + c`, and `(x + c) - x` is `c`.
fn gather_offsets(builder: &mut Builder, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    if let Some((x, offset)) = sole_offset(builder, left) {
        let rest = builder.binary(op, x, right);
        return Some(builder.binary(Add, rest, offset));
    }
    let (y, offset) = sole_offset(builder, right)?;
    if left.as_const().is_some() {
        let constant = builder.binary(op, left, offset);
        return Some(builder.binary(op, constant, y));
    }
    let rest = builder.binary(op, left, y);
    Some(builder.binary(op, rest, offset))
}

/// `a * x + a * y` is `a * (x + y)`.
fn factor(builder: &mut Builder, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    let products =
        sole_operands(builder.body, left, Mul).zip(sole_operands(builder.body, right, Mul))?;
    let (common, x, y) = common_operand(products.0, products.1)?;
    let sum = builder.binary(op, x, y);
    Some(builder.binary(Mul, sum, common))
}

/// Writes out `a * b + c` where the product or the sum then folds away.
pub(super) fn mad(builder: &mut Builder, a: Value, b: Value, c: Value) -> Option<Value> {
    let number = |value| builder.module.as_int(value);
    let is_trivial = |factor| matches!(number(factor), Some(0 | 1));
    let folds = is_trivial(a)
        || is_trivial(b)
        || number(c) == Some(0)
        || number(a).and(number(b)).is_some();
    folds.then(|| {
        let product = builder.binary(Mul, a, b);
        builder.binary(Add, product, c)
    })
}

/// Tests for equality before an addition, a subtraction or an `xor`, and not after it.
pub(super) fn icmp(
    builder: &mut Builder,
    predicate: IntPredicate,
    left: Value,
    right: Value,
) -> Option<Value> {
    if !matches!(predicate, IntPredicate::Eq | IntPredicate::Ne) {
        return None;
    }
    let constant = builder.module.as_int(right)?;
    if let Some((x, offset)) = sole_offset(builder, left) {
        let before = builder.binary(Sub, right, offset);
        return Some(builder.icmp(predicate, x, before));
    }
    let (x, y) = binary_operands(builder.body, left, Sub)
        .or_else(|| binary_operands(builder.body, left, Xor))?;
    (constant == 0).then(|| builder.icmp(predicate, x, y))
}

pub(super) fn cast(builder: &mut Builder, op: CastOp, value: Value, ty: TypeId) -> Option<Value> {
    let (inner, operands) = builder.body.definition(value)?;
    match (op, inner, operands) {
        (UiToFp | SiToFp, Op::Cast(ZExt), &[source]) if builder.type_of(source) == TypeId::I1 => {
            Some(builder.cast(UiToFp, source, ty))
        }
        // A choice between constants is made in the new type.
        (UiToFp | SiToFp | ZExt | SExt | Trunc, Op::Select, &[condition, then, otherwise])
            if then.as_const().and(otherwise.as_const()).is_some() =>
        {
            let then = builder.cast(op, then, ty);
            let otherwise = builder.cast(op, otherwise, ty);
            Some(builder.select(condition, then, otherwise))
        }
        _ => None,
    }
}

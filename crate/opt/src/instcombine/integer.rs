//! Rules for integer arithmetic on scalars.

use ir::BinaryOp::{AShr, Add, And, LShr, Mul, Or, SDiv, SRem, Shl, Sub, UDiv, URem, Xor};
use ir::{BinaryOp, Builder, Flags, Inst, InstId, Op, TypeId, Value, low_bits};

use super::bits::{possible_ones, source_of_bits};
use super::compare;
use super::fold::{self, Lane, Number};
use super::patterns::{binary_operands, int_width, rewrite};

pub(super) fn binary(
    builder: &mut Builder,
    inst: InstId,
    op: BinaryOp,
    left: Value,
    right: Value,
) -> Option<Value> {
    let ty = builder.body[inst].ty;
    let width = int_width(builder, ty)?;
    if builder.module.is_undefined(left) || builder.module.is_undefined(right) {
        let mut operands = [left, right];
        for operand in &mut operands {
            if builder.module.is_undefined(*operand) {
                *operand = builder.zero(ty);
            }
        }
        return rewrite(builder, inst, Op::Binary(op), &operands);
    }
    builder.before(inst);
    if let Some(constant) = builder.module.as_int(right) {
        return with_constant(builder, inst, op, left, Number::int(constant, width));
    }
    match op {
        And | Or if left == right => Some(left),
        Sub | Xor if left == right => Some(builder.zero(ty)),
        Shl | LShr | AShr if builder.module.is_zero(left) => Some(left),
        Add => match binary_operands(builder.body, right, Sub)? {
            (x, y) if builder.module.is_zero(x) => Some(builder.binary(Sub, left, y)),
            (x, y) if y == left => Some(x),
            _ => None,
        },
        Sub => match binary_operands(builder.body, left, Add) {
            Some((x, y)) if x == right => Some(y),
            Some((x, y)) if y == right => Some(x),
            _ => remainder(builder, left, right),
        },
        _ => None,
    }
}

/// Turns `x - x / y * y` into `x % y`.
fn remainder(builder: &mut Builder, dividend: Value, product: Value) -> Option<Value> {
    let (quotient, divisor) = binary_operands(builder.body, product, Mul)?;
    let (division, operands) = builder.body.definition(quotient)?;
    let op = match division {
        Op::Binary(UDiv) => URem,
        Op::Binary(SDiv) => SRem,
        _ => return None,
    };
    (operands == [dividend, divisor]).then(|| builder.binary(op, dividend, divisor))
}

fn with_constant(
    builder: &mut Builder,
    inst: InstId,
    op: BinaryOp,
    left: Value,
    right: Number,
) -> Option<Value> {
    let ty = builder.body[inst].ty;
    let all_ones = low_bits(right.width);
    let width = u64::from(right.width);
    let constant = right.bits;
    Some(match (op, constant) {
        (Add | Sub | Or | Xor | Shl | LShr | AShr, 0) | (Mul | UDiv | SDiv, 1) => left,
        (Mul | And, 0) | (URem | SRem, 1) => builder.zero(ty),
        (UDiv | SDiv | URem | SRem, 0) => builder.int(ty, all_ones),
        (Or, _) if constant == all_ones => builder.int(ty, all_ones),
        (Xor, 1) if ty == TypeId::I1 => compare::inverse(builder, left)?,
        (Shl | LShr | AShr, _) if constant >= width => {
            builder.binary_int(op, left, constant % width)
        }
        (Sub, _) => builder.binary_int(Add, left, constant.wrapping_neg()),
        (Mul, _) if constant.is_power_of_two() => product_as_shift(builder, inst, left, right),
        (UDiv, _) if constant.is_power_of_two() => {
            builder.binary_int(LShr, left, constant.ilog2().into())
        }
        (URem, _) if constant.is_power_of_two() => builder.binary_int(And, left, constant - 1),
        (And, _) => with_demanded_bits(builder, op, left, right, constant)?,
        (LShr, _) => {
            with_demanded_bits(builder, op, left, right, all_ones >> constant << constant)?
        }
        _ => reassociate(builder, op, left, right)?,
    })
}

fn product_as_shift(builder: &mut Builder, product: InstId, left: Value, factor: Number) -> Value {
    // Address analysis needs the no-wrap flags. They keep their meaning, except for the sign bit.
    let Inst { ty, mut flags, .. } = builder.body[product];
    if factor.bits == factor.sign_bit() {
        flags = Flags::empty();
    }
    let shift = builder.int(ty, factor.bits.ilog2().into());
    builder
        .insert(Op::Binary(Shl), ty, flags, &[left, shift])
        .into()
}

/// Simplifies a mask or a shift whose result depends only on the `demanded` bits of `left`.
fn with_demanded_bits(
    builder: &mut Builder,
    op: BinaryOp,
    left: Value,
    right: Number,
    demanded: u64,
) -> Option<Value> {
    let ones = possible_ones(builder, left);
    if ones & demanded == 0 {
        Some(builder.zero(builder.type_of(left)))
    } else if op == And && ones & !demanded == 0 {
        Some(left)
    } else if let Some(source) = source_of_bits(builder, left, demanded) {
        Some(builder.binary_int(op, source, right.bits))
    } else {
        reassociate(builder, op, left, right)
    }
}

/// Makes one operation with a constant from two.
fn reassociate(builder: &mut Builder, op: BinaryOp, left: Value, outer: Number) -> Option<Value> {
    let (Op::Binary(inner_op), &[value, inner]) = builder.body.definition(left)? else {
        return None;
    };
    let inner = builder.module.as_int(inner)?;
    let width = u64::from(outer.width);
    let all_ones = low_bits(outer.width);
    let (op, constant) = match (inner_op, op) {
        (Add, Add) | (Mul, Mul) | (And, And) | (Or, Or) | (Xor, Xor) => {
            let Lane::Bits(both) = fold::binary(op, Number::int(inner, outer.width), outer) else {
                return None;
            };
            (op, both)
        }
        (Mul, Shl) => (Mul, inner << outer.bits),
        _ if inner >= width => return None,
        (Shl, Mul) => (Mul, outer.bits << inner),
        (AShr, AShr) => (op, (inner + outer.bits).min(width - 1)),
        (Shl, Shl) | (LShr, LShr) if inner + outer.bits < width => (op, inner + outer.bits),
        (Shl, LShr) if inner == outer.bits => (And, all_ones >> inner),
        (LShr | AShr, Shl) if inner == outer.bits => (And, all_ones << inner),
        _ => return None,
    };
    Some(builder.binary_int(op, value, constant))
}

//! Rules for integer arithmetic on scalars.

use BinaryOp::*;

use super::bits::{possible_ones, source_of_bits};
use super::fold::{self, Lane, Number};
use super::{binary_operands, compare, rewrite, width};
use ir::*;

pub fn binary(
    builder: &mut Builder,
    inst: InstId,
    op: BinaryOp,
    left: Value,
    right: Value,
) -> Option<Value> {
    let ty = builder.body[inst].ty;
    let width = width(builder, ty)?;
    if builder.module.is_undefined(left) || builder.module.is_undefined(right) {
        let operands = [left, right].map(|value| {
            if builder.module.is_undefined(value) {
                builder.zero(ty)
            } else {
                value
            }
        });
        return rewrite(builder, inst, Op::Binary(op), &operands);
    }
    if let Some(constant) = builder.module.as_int(right) {
        return with_constant(builder, inst, op, left, Number::int(constant, width));
    }
    let operands = |value, op| binary_operands(builder.body, value, op);
    match op {
        And | Or if left == right => Some(left),
        Sub | Xor if left == right => Some(builder.zero(ty)),
        Shl | LShr | AShr if builder.module.is_zero(left) => Some(left),
        Add => match operands(right, Sub)? {
            (zero, negated) if builder.module.is_zero(zero) => {
                Some(builder.before(inst).binary(Sub, left, negated))
            }
            (minuend, subtrahend) => (subtrahend == left).then_some(minuend),
        },
        Sub => match operands(left, Add) {
            Some((a, b)) if a == right || b == right => Some(if a == right { b } else { a }),
            _ => remainder(builder, inst, left, right),
        },
        _ => None,
    }
}

/// `x - x / y * y`, which LLVM writes for a target that has no instruction to give both.
fn remainder(
    builder: &mut Builder,
    inst: InstId,
    dividend: Value,
    product: Value,
) -> Option<Value> {
    let (quotient, divisor) = binary_operands(builder.body, product, Mul)?;
    let divides = |op| binary_operands(builder.body, quotient, op) == Some((dividend, divisor));
    let (_, op) = [(UDiv, URem), (SDiv, SRem)]
        .into_iter()
        .find(|pair| divides(pair.0))?;
    Some(builder.before(inst).binary(op, dividend, divisor))
}

fn with_constant(
    builder: &mut Builder,
    inst: InstId,
    op: BinaryOp,
    left: Value,
    right: Number,
) -> Option<Value> {
    let (ty, all, constant) = (builder.body[inst].ty, low_bits(right.width), right.bits);
    let (op, left, constant) = match (op, constant) {
        (Add | Sub | Or | Xor | Shl | LShr | AShr, 0) | (Mul | UDiv | SDiv, 1) => {
            return Some(left);
        }
        (Mul | And, 0) | (URem | SRem, 1) => return Some(builder.zero(ty)),
        (UDiv | SDiv | URem | SRem, 0) => return Some(builder.int(ty, all)),
        (Or, _) if constant == all => return Some(builder.int(ty, all)),
        (Xor, 1) if ty == TypeId::I1 => return compare::opposite(builder, inst, left),
        (Shl | LShr | AShr, _) if constant >= right.width.into() => {
            (op, left, constant % u64::from(right.width))
        }
        (Sub, _) => (Add, left, constant.wrapping_neg()),
        (Mul, _) if constant.is_power_of_two() => {
            // Addresses are read from these flags. Only a product with the sign bit would change
            // their meaning.
            let flags = if constant == right.sign_bit() {
                Flags::empty()
            } else {
                builder.body[inst].flags
            };
            let shift = builder.int(ty, constant.ilog2().into());
            return Some(
                builder
                    .before(inst)
                    .insert(Op::Binary(Shl), ty, flags, &[left, shift])
                    .into(),
            );
        }
        (UDiv, _) if constant.is_power_of_two() => (LShr, left, constant.ilog2().into()),
        (URem, _) if constant.is_power_of_two() => (And, left, constant - 1),
        (And | LShr, _) => {
            let wanted = if op == And {
                constant
            } else {
                all >> constant << constant
            };
            match possible_ones(builder, left) {
                ones if ones & wanted == 0 => return Some(builder.zero(ty)),
                ones if ones & !wanted == 0 && op == And => return Some(left),
                _ => source_of_bits(builder, left, wanted)
                    .map(|source| (op, source, constant))
                    .or_else(|| joined(builder, op, left, right))?,
            }
        }
        _ => joined(builder, op, left, right)?,
    };
    Some(builder.before(inst).binary_int(op, left, constant))
}

/// One operation with a constant, in place of two.
fn joined(
    builder: &Builder,
    op: BinaryOp,
    left: Value,
    outer: Number,
) -> Option<(BinaryOp, Value, u64)> {
    let (Op::Binary(inner_op), &[value, inner]) = builder.body.definition(left)? else {
        return None;
    };
    let (inner, width) = (builder.module.as_int(inner)?, u64::from(outer.width));
    let all = low_bits(outer.width);
    match (inner_op, op) {
        (Add, Add) | (Mul, Mul) | (And, And) | (Or, Or) | (Xor, Xor) => {
            let Lane::Bits(both) = fold::binary(op, Number::int(inner, outer.width), outer) else {
                return None;
            };
            Some((op, value, both))
        }
        (Mul, Shl) => Some((Mul, value, inner << outer.bits)),
        _ if inner >= width => None,
        (Shl, Mul) => Some((Mul, value, outer.bits << inner)),
        (AShr, AShr) => Some((op, value, (inner + outer.bits).min(width - 1))),
        (Shl, Shl) | (LShr, LShr) if inner + outer.bits < width => {
            Some((op, value, inner + outer.bits))
        }
        (Shl, LShr) if inner == outer.bits => Some((And, value, all >> inner)),
        (LShr | AShr, Shl) if inner == outer.bits => Some((And, value, all << inner)),
        _ => None,
    }
}

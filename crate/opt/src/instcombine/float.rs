//! Rules for float arithmetic.

use ir::BinaryOp::{FAdd, FDiv, FMul, FSub};
use ir::{BinaryOp, Builder, Flags, InstId, Op, Value};

use super::patterns::rewrite;

pub(super) fn binary(
    builder: &mut Builder,
    inst: InstId,
    op: BinaryOp,
    left: Value,
    right: Value,
) -> Option<Value> {
    if let Some(constant) = builder.module.as_float(right) {
        return with_constant(builder, inst, op, left, constant);
    }
    // Negations fold into the operation.
    let (op, operands) = match (op, negated(builder, left), negated(builder, right)) {
        (FAdd, _, Some(y)) => (FSub, [left, y]),
        (FSub, _, Some(y)) => (FAdd, [left, y]),
        (FAdd, Some(x), _) => (FSub, [right, x]),
        (FMul | FDiv, Some(x), Some(y)) => (op, [x, y]),
        _ => return None,
    };
    rewrite(builder, inst, Op::Binary(op), &operands)
}

fn with_constant(
    builder: &mut Builder,
    inst: InstId,
    op: BinaryOp,
    left: Value,
    constant: f64,
) -> Option<Value> {
    let ty = builder.body[inst].ty;
    let flags = builder.fast_math_of(inst);
    match op {
        FAdd | FSub if constant == 0.0 => {
            // Adding +0 turns -0 into +0; adding -0 changes nothing.
            let adds_negative_zero = constant.is_sign_negative() == (op == FAdd);
            (adds_negative_zero || flags.contains(Flags::NSZ)).then_some(left)
        }
        FMul | FDiv if constant == 1.0 => Some(left),
        FMul if constant == 0.0 && flags.contains(Flags::NNAN | Flags::NSZ) => {
            Some(builder.zero(ty))
        }
        FMul | FDiv if !constant.is_nan() => {
            let operands = [negated(builder, left)?, builder.float(ty, -constant)];
            rewrite(builder, inst, Op::Binary(op), &operands)
        }
        _ => None,
    }
}

/// The `x` of `fneg x`.
pub(super) fn negated(builder: &Builder, value: Value) -> Option<Value> {
    match builder.body.definition(value)? {
        (Op::FNeg, &[operand]) => Some(operand),
        _ => None,
    }
}

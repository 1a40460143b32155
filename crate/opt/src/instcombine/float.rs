//! Rules for float arithmetic.

use BinaryOp::*;

use super::rewrite;
use ir::*;

#[inline]
pub fn binary(
    builder: &mut Builder,
    inst: InstId,
    op: BinaryOp,
    left: Value,
    right: Value,
) -> Option<Value> {
    if let Some(constant) = builder.module.as_float(right) {
        return with_constant(builder, inst, op, left, constant);
    }
    match op {
        FAdd | FSub => match (negated(builder, left), negated(builder, right)) {
            (_, Some(right)) => rewrite(
                builder,
                inst,
                Op::Binary(if op == FAdd { FSub } else { FAdd }),
                &[left, right],
            ),
            (Some(left), _) if op == FAdd => {
                rewrite(builder, inst, Op::Binary(FSub), &[right, left])
            }
            _ => None,
        },
        FMul | FDiv => {
            let operands = [negated(builder, left)?, negated(builder, right)?];
            rewrite(builder, inst, Op::Binary(op), &operands)
        }
        _ => None,
    }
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
        // Adding +0 turns -0 into +0; adding -0 changes nothing.
        FAdd | FSub if constant == 0.0 => (flags.contains(Flags::NSZ)
            || constant.is_sign_negative() == (op == FAdd))
            .then_some(left),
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
#[inline]
pub fn negated(builder: &Builder, value: Value) -> Option<Value> {
    let inst = value.as_inst()?;
    builder
        .body
        .is(inst, Opcodes::FNEG)
        .then(|| builder.body.operand(inst, 0))
}

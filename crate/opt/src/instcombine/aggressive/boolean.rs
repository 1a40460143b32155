//! Keeps booleans in `i1`, and simplifies the logic on them.

use ir::BinaryOp::{And, Or, Xor};
use ir::{BinaryOp, Builder, CastOp, InstId, IntPredicate, Op, Opcodes, TypeId, Value, Values};

use crate::instcombine::compare::complemented;
use crate::instcombine::patterns::{binary_operands, sole_operands};

/// The `i1` that `value` is the zero extension of.
pub(super) fn extended_boolean(builder: &mut Builder, value: Value) -> Option<Value> {
    match builder.body.definition(value) {
        Some((Op::Cast(CastOp::ZExt), &[source])) if builder.type_of(source) == TypeId::I1 => {
            Some(source)
        }
        _ => {
            let bit = builder
                .module
                .as_int(value)
                .filter(|&constant| constant <= 1)?;
            Some(builder.int(TypeId::I1, bit))
        }
    }
}

pub(super) fn binary(
    builder: &mut Builder,
    op: BinaryOp,
    left: Value,
    right: Value,
) -> Option<Value> {
    let dual = match op {
        And => Or,
        Or => And,
        _ => return None,
    };
    for (x, other) in [(left, right), (right, left)] {
        let holds_x = |inner| {
            binary_operands(builder.body, other, inner).is_some_and(|(a, b)| a == x || b == x)
        };
        if holds_x(op) {
            return Some(other);
        } else if holds_x(dual) {
            return Some(x);
        } else if complemented(builder, other) == Some(x) {
            return Some(builder.int(TypeId::I1, (op == Or).into()));
        }
    }
    // De Morgan's law leaves one complement of two.
    sole_operands(builder.body, left, Xor).and(sole_operands(builder.body, right, Xor))?;
    let (a, b) = (complemented(builder, left)?, complemented(builder, right)?);
    let inner = builder.binary(dual, a, b);
    Some(builder.binary_int(Xor, inner, 1))
}

pub(super) fn select(
    builder: &mut Builder,
    condition: Value,
    then: Value,
    otherwise: Value,
) -> Option<Value> {
    let ty = builder.type_of(then);
    builder.module.types.int_bits(ty)?;
    let constants = (
        builder.module.as_int(then),
        builder.module.as_int(otherwise),
    );
    if ty == TypeId::I1 {
        return match constants {
            (Some(1), _) => Some(builder.binary(Or, condition, otherwise)),
            (_, Some(0)) => Some(builder.binary(And, condition, then)),
            _ => None,
        };
    }
    // Where the two are equal, either will do.
    if let Some((Op::ICmp(predicate @ (IntPredicate::Eq | IntPredicate::Ne)), compared)) =
        builder.body.definition(condition)
        && (compared == [then, otherwise] || compared == [otherwise, then])
    {
        return Some(if predicate == IntPredicate::Eq {
            otherwise
        } else {
            then
        });
    }
    if constants == (Some(0), Some(1)) {
        return None;
    }
    let (then, otherwise) = (
        extended_boolean(builder, then)?,
        extended_boolean(builder, otherwise)?,
    );
    let chosen = builder.select(condition, then, otherwise);
    Some(builder.cast(CastOp::ZExt, chosen, ty))
}

/// Merges booleans before they are extended, if the result is only compared or merged again.
pub(super) fn phi(builder: &mut Builder, phi: InstId) -> Option<Value> {
    let ty = builder.body[phi].ty;
    let block = builder.body.block_of(phi)?;
    if ty != TypeId::I32
        || !builder
            .body
            .users(phi)
            .all(|user| builder.body.is(user, Opcodes::ICMP | Opcodes::PHI))
    {
        return None;
    }
    let mut operands: Values = builder.body.operand_list(phi);
    let is_compared = builder
        .body
        .users(phi)
        .all(|user| builder.body.is(user, Opcodes::ICMP));
    if !is_compared && operands.iter().all(|operand| operand.as_inst().is_none()) {
        return None;
    }
    for value in operands.iter_mut().step_by(2) {
        *value = extended_boolean(builder, *value)?;
    }
    let narrow = builder.phi(block, TypeId::I1);
    builder.body.set_operands(narrow, &operands);
    Some(builder.after(phi).cast(CastOp::ZExt, narrow.into(), ty))
}

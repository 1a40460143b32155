//! Rules for comparisons, and for what depends on their results.

use IntPredicate::*;

use super::bits::possible_ones;
use super::fold::{Number, holds};
use super::{binary_operands, is_reversed, rewrite, width};
use ir::*;

/// By predicate: the one that holds for the operands in the other order, and the one that holds
/// when it does not.
const MIRRORED: [IntPredicate; 10] = [Eq, Ne, Ult, Ule, Ugt, Uge, Slt, Sle, Sgt, Sge];
const OPPOSITE: [IntPredicate; 10] = [Ne, Eq, Ule, Ult, Uge, Ugt, Sle, Slt, Sge, Sgt];

pub fn integers(
    builder: &mut Builder,
    inst: InstId,
    predicate: IntPredicate,
    left: Value,
    right: Value,
) -> Option<Value> {
    if is_reversed(left, right) {
        return rewrite(
            builder,
            inst,
            Op::ICmp(MIRRORED[predicate as usize]),
            &[right, left],
        );
    }
    let width = width(builder, builder.type_of(left))?;
    builder.before(inst);
    if left == right {
        return Some(truth(
            builder,
            holds(predicate, Number::int(0, 1), Number::int(0, 1)),
        ));
    }
    let Some(constant) = right
        .as_const()
        .and_then(|right| Number::of(builder.module, right))
    else {
        let ((op, left), (other_op, right)) = (extended(builder, left)?, extended(builder, right)?);
        let is_alike = op == other_op && builder.type_of(left) == builder.type_of(right);
        return is_alike.then(|| builder.icmp(for_source(predicate, op), left, right));
    };

    let holds_for = |bits| holds(predicate, Number::int(bits, width), constant);
    if let Some((condition, then, otherwise)) = two_values(builder, left, width) {
        return Some(match (holds_for(then), holds_for(otherwise)) {
            (true, false) => condition,
            (false, true) => builder.binary_int(BinaryOp::Xor, condition, 1),
            (always, _) => truth(builder, always),
        });
    }
    let ones = possible_ones(builder, left);
    let is_decided = match predicate {
        Eq | Ne => constant.bits & !ones != 0,
        _ => {
            holds_for(0) == holds_for(ones)
                && (!predicate.is_signed() || ones & constant.sign_bit() == 0)
        }
    };
    if is_decided {
        return Some(truth(builder, holds_for(0)));
    }
    let (op, source) = extended(builder, left)?;
    let source_width = builder.module.types.int_bits(builder.type_of(source))?;
    let fits = match op {
        CastOp::ZExt => constant.bits <= low_bits(source_width),
        _ => sign_extend(constant.bits, source_width) == constant.signed(),
    };
    fits.then(|| builder.icmp_int(for_source(predicate, op), source, constant.bits))
}

fn truth(builder: &mut Builder, is_true: bool) -> Value {
    builder.int(TypeId::I1, is_true.into())
}

fn extended(builder: &Builder, value: Value) -> Option<(CastOp, Value)> {
    match builder.body.definition(value)? {
        (Op::Cast(op @ (CastOp::ZExt | CastOp::SExt)), &[source]) => Some((op, source)),
        _ => None,
    }
}

/// The predicate that gives the same answer before the operands are extended.
fn for_source(predicate: IntPredicate, extension: CastOp) -> IntPredicate {
    let loses_sign = predicate.is_signed() && extension == CastOp::ZExt;
    if loses_sign {
        IntPredicate::ALL[predicate as usize - (Sgt as usize - Ugt as usize)]
    } else {
        predicate
    }
}

/// A condition, and the constant that `value` is when it holds and when it does not.
fn two_values(builder: &Builder, value: Value, width: u32) -> Option<(Value, u64, u64)> {
    let int = |value| builder.module.as_int(value);
    match (builder.body.definition(value), extended(builder, value)) {
        _ if width == 1 => Some((value, 1, 0)),
        (Some((Op::Select, &[condition, then, otherwise])), _) => {
            Some((condition, int(then)?, int(otherwise)?))
        }
        (_, Some((op, condition))) if builder.type_of(condition) == TypeId::I1 => Some((
            condition,
            if op == CastOp::ZExt {
                1
            } else {
                low_bits(width)
            },
            0,
        )),
        _ => None,
    }
}

/// The `x` of `xor x, true`.
pub fn complemented(builder: &Builder, condition: Value) -> Option<Value> {
    let (value, constant) = binary_operands(builder.body, condition, BinaryOp::Xor)?;
    (builder.module.as_int(constant)? == 1).then_some(value)
}

/// What `inst`, the complement of `condition`, is without an `xor`.
pub fn opposite(builder: &mut Builder, inst: InstId, condition: Value) -> Option<Value> {
    let comparison = condition.as_inst()?;
    let op = match builder.body[comparison].op {
        Op::ICmp(predicate) => Op::ICmp(OPPOSITE[predicate as usize]),
        Op::FCmp(predicate) => Op::FCmp(FloatPredicate::ALL[usize::from(predicate.number() ^ 15)]),
        _ => return complemented(builder, condition),
    };
    let (flags, operands) = (
        builder.body[comparison].flags,
        builder.body.operand_list(comparison),
    );
    Some(
        builder
            .before(inst)
            .insert(op, TypeId::I1, flags, &operands)
            .into(),
    )
}

#[inline]
pub fn select(
    builder: &mut Builder,
    inst: InstId,
    condition: Value,
    then: Value,
    otherwise: Value,
) -> Option<Value> {
    let module = &*builder.module;
    if then == otherwise || module.as_int(condition) == Some(1) || module.is_undefined(otherwise) {
        return Some(then);
    }
    if module.is_zero(condition) || module.is_undefined(condition) || module.is_undefined(then) {
        return Some(otherwise);
    }
    if let (TypeId::I1, Some(when_true), Some(_)) = (
        builder.body[inst].ty,
        module.as_int(then),
        module.as_int(otherwise),
    ) {
        return Some(
            builder
                .before(inst)
                .binary_int(BinaryOp::Xor, condition, when_true ^ 1),
        );
    }
    let arm = |value, side: usize| match builder.body.definition(value) {
        Some((Op::Select, operands)) if operands[0] == condition => operands[side],
        _ => value,
    };
    let simpler = match complemented(builder, condition) {
        Some(condition) => [condition, otherwise, then],
        None => [condition, arm(then, 1), arm(otherwise, 2)],
    };
    if simpler == [condition, then, otherwise] {
        None
    } else {
        rewrite(builder, inst, Op::Select, &simpler)
    }
}

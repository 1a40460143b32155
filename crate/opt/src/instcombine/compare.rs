//! Rules for comparisons, and for what depends on their results.

use ir::IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
use ir::{
    BinaryOp, Builder, CastOp, FloatPredicate, Inst, InstId, IntPredicate, Op, TypeId, Value,
    low_bits, sign_extend,
};

use super::bits::possible_ones;
use super::fold::{Number, holds};
use super::patterns::{binary_operands, has_constant_on_left, int_width, rewrite};

pub(super) fn icmp(
    builder: &mut Builder,
    inst: InstId,
    predicate: IntPredicate,
    left: Value,
    right: Value,
) -> Option<Value> {
    if has_constant_on_left(left, right) {
        return rewrite(builder, inst, Op::ICmp(swapped(predicate)), &[right, left]);
    }
    let width = int_width(builder, builder.type_of(left))?;
    builder.before(inst);
    if left == right {
        let zero = Number::int(0, width);
        return Some(boolean(builder, holds(predicate, zero, zero)));
    }
    if let Some(constant) = right.as_const() {
        return with_constant(
            builder,
            predicate,
            left,
            Number::of(builder.module, constant)?,
        );
    }
    let (left_cast, left) = extended(builder, left)?;
    let (right_cast, right) = extended(builder, right)?;
    if left_cast != right_cast || builder.type_of(left) != builder.type_of(right) {
        return None;
    }
    Some(builder.icmp(before_extension(predicate, left_cast), left, right))
}

fn with_constant(
    builder: &mut Builder,
    predicate: IntPredicate,
    left: Value,
    constant: Number,
) -> Option<Value> {
    let holds_for = |bits| holds(predicate, Number::int(bits, constant.width), constant);
    if let Some((condition, then, otherwise)) = as_choice(builder, left, constant.width) {
        return Some(match (holds_for(then), holds_for(otherwise)) {
            (true, false) => condition,
            (false, true) => builder.binary_int(BinaryOp::Xor, condition, 1),
            (always, _) => boolean(builder, always),
        });
    }

    // The value lies between 0 and `ones`, unless it may be negative.
    let ones = possible_ones(builder, left);
    let may_be_negative = predicate.is_signed() && ones & constant.sign_bit() != 0;
    let is_decided = match predicate {
        Eq | Ne => constant.bits & !ones != 0,
        _ => !may_be_negative && holds_for(0) == holds_for(ones),
    };
    if is_decided {
        return Some(boolean(builder, holds_for(0)));
    }

    let (cast, source) = extended(builder, left)?;
    let source_width = builder.module.types.int_bits(builder.type_of(source))?;
    let fits = match cast {
        CastOp::ZExt => constant.bits <= low_bits(source_width),
        _ => sign_extend(constant.bits, source_width) == constant.signed(),
    };
    fits.then(|| builder.icmp_int(before_extension(predicate, cast), source, constant.bits))
}

fn boolean(builder: &mut Builder, is_true: bool) -> Value {
    builder.int(TypeId::I1, is_true.into())
}

/// The cast and its operand, if `value` is a `zext` or a `sext`.
fn extended(builder: &Builder, value: Value) -> Option<(CastOp, Value)> {
    match builder.body.definition(value)? {
        (Op::Cast(cast @ (CastOp::ZExt | CastOp::SExt)), &[source]) => Some((cast, source)),
        _ => None,
    }
}

/// The predicate that holds for the operands in the other order.
fn swapped(predicate: IntPredicate) -> IntPredicate {
    match predicate {
        Eq | Ne => predicate,
        Ugt => Ult,
        Uge => Ule,
        Ult => Ugt,
        Ule => Uge,
        Sgt => Slt,
        Sge => Sle,
        Slt => Sgt,
        Sle => Sge,
    }
}

/// The predicate that holds when this one does not.
fn inverted(predicate: IntPredicate) -> IntPredicate {
    match predicate {
        Eq => Ne,
        Ne => Eq,
        Ugt => Ule,
        Uge => Ult,
        Ult => Uge,
        Ule => Ugt,
        Sgt => Sle,
        Sge => Slt,
        Slt => Sge,
        Sle => Sgt,
    }
}

/// The predicate that gives the same answer before the operands are extended.
fn before_extension(predicate: IntPredicate, extension: CastOp) -> IntPredicate {
    match (extension, predicate) {
        (CastOp::ZExt, Sgt) => Ugt,
        (CastOp::ZExt, Sge) => Uge,
        (CastOp::ZExt, Slt) => Ult,
        (CastOp::ZExt, Sle) => Ule,
        _ => predicate,
    }
}

/// A condition, and the constant that `value` is when it holds and when it does not.
fn as_choice(builder: &Builder, value: Value, width: u32) -> Option<(Value, u64, u64)> {
    if width == 1 {
        return Some((value, 1, 0));
    }
    let module = &*builder.module;
    let is_boolean = |value| builder.type_of(value) == TypeId::I1;
    match builder.body.definition(value)? {
        (Op::Select, &[condition, then, otherwise]) => {
            Some((condition, module.as_int(then)?, module.as_int(otherwise)?))
        }
        (Op::Cast(CastOp::ZExt), &[source]) if is_boolean(source) => Some((source, 1, 0)),
        (Op::Cast(CastOp::SExt), &[source]) if is_boolean(source) => {
            Some((source, low_bits(width), 0))
        }
        _ => None,
    }
}

/// The `x` of `xor x, true`.
pub(super) fn complemented(builder: &Builder, condition: Value) -> Option<Value> {
    let (value, constant) = binary_operands(builder.body, condition, BinaryOp::Xor)?;
    (builder.module.as_int(constant)? == 1).then_some(value)
}

/// The complement of `condition`, if it can be had without an `xor`.
pub(super) fn inverse(builder: &mut Builder, condition: Value) -> Option<Value> {
    let comparison = condition.as_inst()?;
    let Inst { op, flags, .. } = builder.body[comparison];
    let op = match op {
        Op::ICmp(predicate) => Op::ICmp(inverted(predicate)),
        Op::FCmp(predicate) => {
            // A predicate's number is the set of outcomes that it holds for.
            let other_outcomes = FloatPredicate::True.number() ^ predicate.number();
            Op::FCmp(FloatPredicate::from_number(other_outcomes.into())?)
        }
        _ => return complemented(builder, condition),
    };
    let operands = builder.body.operand_list(comparison);
    Some(builder.insert(op, TypeId::I1, flags, &operands).into())
}

pub(super) fn select(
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
    // Between two different booleans, it gives the condition or its complement.
    if builder.body[inst].ty == TypeId::I1
        && module.as_int(then).is_some()
        && let Some(when_false) = module.as_int(otherwise)
    {
        return Some(
            builder
                .before(inst)
                .binary_int(BinaryOp::Xor, condition, when_false),
        );
    }
    if let Some(condition) = complemented(builder, condition) {
        return rewrite(builder, inst, Op::Select, &[condition, otherwise, then]);
    }
    // An inner select on the same condition is already decided.
    let decided = |value, operand: usize| match builder.body.definition(value) {
        Some((Op::Select, operands)) if operands[0] == condition => operands[operand],
        _ => value,
    };
    let simpler = [condition, decided(then, 1), decided(otherwise, 2)];
    if simpler == [condition, then, otherwise] {
        return None;
    }
    rewrite(builder, inst, Op::Select, &simpler)
}

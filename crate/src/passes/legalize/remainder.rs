//! `frem` on doubles, for which Direct3D has no instruction and not even a rounding one to build it from.
//!
//! It is long division in base two. Every subtraction is exact, so the result is that of C's `fmod`.

use BinaryOp::{And, FMul, FSub};
use FloatPredicate::{Oge, Ogt, Ole, Olt};

use crate::ir::*;

pub fn expand(builder: &mut Builder, inst: InstId) -> Option<()> {
    let (start, &[dividend, divisor]) = (builder.body.block_of(inst)?, builder.body.operands(inst)) else {
        return None;
    };
    builder.before(inst).fast_math = Flags::NONE;
    let [zero, half, two, infinity] = [0.0, 0.5, 2.0, f64::INFINITY].map(|value| builder.float(TypeId::DOUBLE, value));
    let ((sign, size), (_, unit)) = (sign_and_size(builder, dividend), sign_and_size(builder, divisor));
    let (is_finite, is_nonzero) = (builder.fcmp(Olt, size, infinity), builder.fcmp(Ogt, unit, zero));
    let (is_valid, nan) = (builder.binary(And, is_finite, is_nonzero), builder.int(TypeId::DOUBLE, 0x7ff8 << 48));
    // A NaN ends both loops at once.
    let size = builder.select(is_valid, size, nan);

    let end = builder.body.split_before(inst)?;
    let rise = builder.body.add_block_after(start);
    let fall = builder.body.add_block_after(rise);
    builder.at(Position::End(start)).branch(rise);

    let top = builder.phi(rise, TypeId::DOUBLE);
    let doubled = builder.at(Position::End(rise)).binary(FMul, top.into(), two);
    let fits = builder.fcmp(Ole, doubled, size);
    builder.branch_if(fits, rise, fall);
    builder.body.set_operands(top, &[unit, start.into(), doubled, rise.into()]);

    let [step, rest] = [(); 2].map(|()| builder.phi(fall, TypeId::DOUBLE));
    let fits = builder.at(Position::End(fall)).fcmp(Oge, rest.into(), step.into());
    let less = builder.binary(FSub, rest.into(), step.into());
    let (remainder, halved) = (builder.select(fits, less, rest.into()), builder.binary(FMul, step.into(), half));
    let has_more = builder.fcmp(Ogt, step.into(), unit);
    builder.branch_if(has_more, fall, end);
    builder.body.set_operands(step, &[top.into(), rise.into(), halved, fall.into()]);
    builder.body.set_operands(rest, &[size, rise.into(), remainder, fall.into()]);

    let result = builder.at(Position::Before(inst)).binary(FMul, remainder, sign);
    builder.replace(inst, result);
    Some(())
}

/// 1 or -1, and the value times that.
fn sign_and_size(builder: &mut Builder, value: Value) -> (Value, Value) {
    let [zero, plus, minus] = [0.0, 1.0, -1.0].map(|value| builder.float(TypeId::DOUBLE, value));
    let is_negative = builder.fcmp(Olt, value, zero);
    let sign = builder.select(is_negative, minus, plus);
    (sign, builder.binary(FMul, value, sign))
}

//! The exact `frem`. Direct3D has none for doubles, and a driver's for other floats is only `x - y
//! * trunc(x / y)`.
//!
//! It is long division in base two. Every subtraction is exact, so the result is that of C's
//! `fmod`.

use BinaryOp::{And, FMul, FSub};
use FloatPredicate::{Oge, Ogt, Ole, Olt};

use ir::*;

/// Whether a `frem` cannot be left to the driver.
pub fn needs_loops(builder: &Builder, inst: InstId) -> bool {
    builder.body[inst].ty == TypeId::DOUBLE
        || !builder.fast_math_of(inst).contains(Flags::UNSAFE_ALGEBRA)
}

pub fn expand(builder: &mut Builder, inst: InstId) -> Option<()> {
    let (start, &[dividend, divisor]) = (builder.body.block_of(inst)?, builder.body.operands(inst))
    else {
        return None;
    };
    builder.before(inst).fast_math = Flags::empty();
    // A half of minimum precision has no fixed range to overflow, so it is computed as a float.
    let result_type = builder.body[inst].ty;
    let ty = if result_type == TypeId::DOUBLE {
        TypeId::DOUBLE
    } else {
        TypeId::FLOAT
    };
    let [dividend, divisor] =
        [dividend, divisor].map(|value| builder.cast(CastOp::FpExt, value, ty));
    let [zero, half, two, infinity] =
        [0.0, 0.5, 2.0, f64::INFINITY].map(|value| builder.float(ty, value));
    let ((sign, size), (_, unit)) = (
        sign_and_size(builder, dividend),
        sign_and_size(builder, divisor),
    );
    let (is_finite, is_nonzero) = (
        builder.fcmp(Olt, size, infinity),
        builder.fcmp(Ogt, unit, zero),
    );
    let is_valid = builder.binary(And, is_finite, is_nonzero);
    let nan = builder.int(
        ty,
        if ty == TypeId::DOUBLE {
            0x7ff8 << 48
        } else {
            0x7fc0_0000
        },
    );
    // A NaN ends both loops at once.
    let size = builder.select(is_valid, size, nan);

    let end = builder.body.split_before(inst)?;
    let rise = builder.body.add_block_after(start);
    let fall = builder.body.add_block_after(rise);
    builder.at(Position::End(start)).branch(rise);

    let top = builder.phi(rise, ty);
    let doubled = builder
        .at(Position::End(rise))
        .binary(FMul, top.into(), two);
    let fits = builder.fcmp(Ole, doubled, size);
    builder.branch_if(fits, rise, fall);
    builder
        .body
        .set_operands(top, &[unit, start.into(), doubled, rise.into()]);

    let [step, rest] = [(); 2].map(|()| builder.phi(fall, ty));
    let fits = builder
        .at(Position::End(fall))
        .fcmp(Oge, rest.into(), step.into());
    let less = builder.binary(FSub, rest.into(), step.into());
    let (remainder, halved) = (
        builder.select(fits, less, rest.into()),
        builder.binary(FMul, step.into(), half),
    );
    let has_more = builder.fcmp(Ogt, step.into(), unit);
    builder.branch_if(has_more, fall, end);
    builder
        .body
        .set_operands(step, &[top.into(), rise.into(), halved, fall.into()]);
    builder
        .body
        .set_operands(rest, &[size, rise.into(), remainder, fall.into()]);

    let result = builder
        .at(Position::Before(inst))
        .binary(FMul, remainder, sign);
    let result = builder.cast(CastOp::FpTrunc, result, result_type);
    builder.replace(inst, result);
    Some(())
}

/// 1 or -1, and the value times that.
fn sign_and_size(builder: &mut Builder, value: Value) -> (Value, Value) {
    let [zero, plus, minus] =
        [0.0, 1.0, -1.0].map(|number| builder.float(builder.type_of(value), number));
    let is_negative = builder.fcmp(Olt, value, zero);
    let sign = builder.select(is_negative, minus, plus);
    (sign, builder.binary(FMul, value, sign))
}

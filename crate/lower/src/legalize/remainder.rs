//! The exact `frem`. Direct3D has none for doubles, and for other floats a driver computes only
//! `x - y * trunc(x / y)`.
//!
//! It is long division in base two. Every subtraction is exact, so the result is that of C's
//! `fmod`.

use dxil::Dialect;
use ir::BinaryOp::{And, FMul, FSub};
use ir::FloatPredicate::{Oge, Ogt, Ole, Olt};
use ir::{Builder, CastOp, Flags, InstId, Position, TypeId, Value};

const DOUBLE_NAN: u64 = 0x7ff8 << 48;
const FLOAT_NAN: u64 = 0x7fc0_0000;

/// Whether a `frem` cannot be left to the driver.
pub fn needs_loops(builder: &Builder, inst: InstId) -> bool {
    // HLSL's `%` is the GPU's, even where it is precise.
    if Dialect::of(builder.module) == Dialect::Hlsl && builder.body[inst].ty != TypeId::DOUBLE {
        return false;
    }
    builder.body[inst].ty == TypeId::DOUBLE
        || !builder.fast_math_of(inst).contains(Flags::UNSAFE_ALGEBRA)
}

/// Replaces a `frem` by two loops. The first doubles the divisor for as long as it fits in the
/// dividend. The second halves it again, and subtracts it wherever it fits.
pub fn expand(builder: &mut Builder, inst: InstId) {
    let Some(start) = builder.body.block_of(inst) else {
        return;
    };
    builder.before(inst).fast_math = Flags::empty();
    // A half of minimum precision has no fixed range to overflow, so it is computed as a float.
    let result_type = builder.body[inst].ty;
    let (ty, nan_bits) = match result_type {
        TypeId::DOUBLE => (TypeId::DOUBLE, DOUBLE_NAN),
        _ => (TypeId::FLOAT, FLOAT_NAN),
    };
    let [zero, half, two, infinity] =
        [0.0, 0.5, 2.0, f64::INFINITY].map(|value| builder.float(ty, value));
    let dividend = builder.cast(CastOp::FpExt, builder.body.operand(inst, 0), ty);
    let divisor = builder.cast(CastOp::FpExt, builder.body.operand(inst, 1), ty);
    let (sign, dividend) = sign_and_magnitude(builder, dividend);
    let (_, divisor) = sign_and_magnitude(builder, divisor);
    let is_finite = builder.fcmp(Olt, dividend, infinity);
    let is_nonzero = builder.fcmp(Ogt, divisor, zero);
    let is_valid = builder.binary(And, is_finite, is_nonzero);
    // A NaN ends both loops at once.
    let nan = builder.int(ty, nan_bits);
    let dividend = builder.select(is_valid, dividend, nan);

    let Some(end) = builder.body.split_before(inst) else {
        return;
    };
    let doubling = builder.body.add_block_after(start);
    let halving = builder.body.add_block_after(doubling);
    builder.at_end(start).branch(doubling);

    let largest_step = builder.at_end(doubling).phi(doubling, ty);
    let doubled = builder.binary(FMul, largest_step.into(), two);
    let fits = builder.fcmp(Ole, doubled, dividend);
    builder.branch_if(fits, doubling, halving);
    builder.body.add_incoming(largest_step, divisor, start);
    builder.body.add_incoming(largest_step, doubled, doubling);

    let step = builder.at_end(halving).phi(halving, ty);
    let rest = builder.phi(halving, ty);
    let fits = builder.fcmp(Oge, rest.into(), step.into());
    let difference = builder.binary(FSub, rest.into(), step.into());
    let remainder = builder.select(fits, difference, rest.into());
    let halved = builder.binary(FMul, step.into(), half);
    let has_more = builder.fcmp(Ogt, step.into(), divisor);
    builder.branch_if(has_more, halving, end);
    builder
        .body
        .add_incoming(step, largest_step.into(), doubling);
    builder.body.add_incoming(step, halved, halving);
    builder.body.add_incoming(rest, dividend, doubling);
    builder.body.add_incoming(rest, remainder, halving);

    builder.at(Position::Before(inst));
    let result = builder.binary(FMul, remainder, sign);
    let result = builder.cast(CastOp::FpTrunc, result, result_type);
    builder.replace(inst, result);
}

/// The sign of a value as 1 or -1, and the value times that.
fn sign_and_magnitude(builder: &mut Builder, value: Value) -> (Value, Value) {
    let ty = builder.type_of(value);
    let [zero, plus, minus] = [0.0, 1.0, -1.0].map(|number| builder.float(ty, number));
    let is_negative = builder.fcmp(Olt, value, zero);
    let sign = builder.select(is_negative, minus, plus);
    (sign, builder.binary(FMul, value, sign))
}

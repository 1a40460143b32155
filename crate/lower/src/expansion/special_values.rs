//! Float intrinsics whose usual shader form is wrong at zeros, infinities, NaNs or ties, with
//! LLVM's meaning there.

use std::f64::consts::PI;

use dxil::analysis::intrinsics::Intrinsic::{
    AsDouble, Atan, Exp2, FAbs, Log2, MaxNum, MinNum, Trunc,
};
use ir::BinaryOp::{And, FAdd, FDiv, FMul, FSub, Or, Sub, Xor};
use ir::FloatPredicate::{Oeq, Olt, One, Uno};
use ir::{CastOp, IntPredicate, TypeId, Value};
use source::Result;

use super::expander::Expander;

impl Expander<'_, '_> {
    /// C's `pow`, on floats or halves.
    pub fn power(&mut self, base: Value, exponent: Value) -> Result<Value> {
        let ty = self.builder.type_of(base);
        let base = self.builder.cast(CastOp::FpExt, base, TypeId::FLOAT);
        let exponent = self.builder.cast(CastOp::FpExt, exponent, TypeId::FLOAT);
        let base_magnitude = self.call(FAbs, &[base])?;
        let logarithm = self.call(Log2, &[base_magnitude])?;
        let product = self.binary(FMul, logarithm, exponent);
        let magnitude = self.call(Exp2, &[product])?;

        // A negative base gives its sign to an odd power. An infinite exponent counts as even.
        let whole = self.call(Trunc, &[exponent])?;
        let is_whole = self.builder.fcmp(Oeq, whole, exponent);
        let half = self.scaled(exponent, 0.5);
        let whole_half = self.call(Trunc, &[half])?;
        let half_has_fraction = self.builder.fcmp(One, whole_half, half);
        let is_odd = self.binary(And, is_whole, half_has_fraction);

        // Here the product above would be zero times infinity, or hold a NaN that does not matter.
        let is_unit = self.compare(Oeq, base_magnitude, 1.0);
        let is_whole_power_of_unit = self.binary(And, is_unit, is_whole);
        let base_is_one = self.compare(Oeq, base, 1.0);
        let exponent_is_zero = self.compare(Oeq, exponent, 0.0);
        let is_trivial = self.binary(Or, base_is_one, exponent_is_zero);
        let is_one = self.binary(Or, is_trivial, is_whole_power_of_unit);
        let one = self.builder.float(TypeId::FLOAT, 1.0);
        let magnitude = self.builder.select(is_one, one, magnitude);
        let signed = self.with_sign(magnitude, base)?;
        let power = self.builder.select(is_odd, signed, magnitude);

        // A finite negative base has no other powers.
        let is_negative = self.compare(Olt, base, 0.0);
        let is_finite = self.compare(Olt, base_magnitude, f64::INFINITY);
        let needs_whole = self.binary(And, is_negative, is_finite);
        let has_fraction = self.builder.fcmp(One, whole, exponent);
        let is_invalid = self.binary(And, needs_whole, has_fraction);
        let nan = self.quiet_nan(TypeId::FLOAT);
        let power = self.builder.select(is_invalid, nan, power);
        Ok(self.builder.cast(CastOp::FpTrunc, power, ty))
    }

    /// C's `atan2`: the angle in the first quadrant, mirrored by the sign bits.
    pub fn angle(&mut self, y: Value, x: Value) -> Result<Value> {
        let ty = self.builder.type_of(x);
        let height = self.call(FAbs, &[y])?;
        let width = self.call(FAbs, &[x])?;
        let quotient = self.binary(FDiv, height, width);
        // Two zeros or two infinities would give NaN.
        let is_flat = self.compare(Oeq, height, 0.0);
        let slope_of_equals = self.choose(is_flat, ty, 0.0, 1.0);
        let are_equal = self.builder.fcmp(Oeq, height, width);
        let slope = self.builder.select(are_equal, slope_of_equals, quotient);

        let ahead = self.call(Atan, &[slope])?;
        let half_turn = self.builder.float(ty, PI);
        let behind = self.binary(FSub, half_turn, ahead);
        let is_behind = self.sign_bit(x);
        let angle = self.builder.select(is_behind, behind, ahead);
        self.with_sign(angle, y)
    }

    /// The greater or lesser of two numbers. A NaN is passed over, and -0 is less than +0, which
    /// Direct3D leaves open.
    pub fn extreme(&mut self, is_greater: bool, x: Value, y: Value) -> Result<Value> {
        let picked = self.call(if is_greater { MaxNum } else { MinNum }, &[x, y])?;
        let is_negative = self.sign_bit(x);
        let by_sign = if is_greater {
            self.builder.select(is_negative, y, x)
        } else {
            self.builder.select(is_negative, x, y)
        };
        let are_equal = self.builder.fcmp(Oeq, x, y);
        Ok(self.builder.select(are_equal, by_sign, picked))
    }

    /// Expands `llvm.canonicalize`. A NaN becomes quiet. A subnormal becomes zero where it compares
    /// equal to zero, which is where they are flushed.
    pub fn canonical(&mut self, x: Value) -> Result<Value> {
        let ty = self.builder.type_of(x);
        let zero = self.builder.zero(ty);
        let signed_zero = self.with_sign(zero, x)?;
        let is_zero = self.compare(Oeq, x, 0.0);
        let flushed = self.builder.select(is_zero, signed_zero, x);
        let is_nan = self.builder.fcmp(Uno, x, x);
        let nan = self.quiet_nan(ty);
        Ok(self.builder.select(is_nan, nan, flushed))
    }

    /// `fma` on floats or halves, whose product is exact in the next wider type.
    pub fn fused_multiply_add(&mut self, x: Value, y: Value, addend: Value) -> Value {
        let ty = self.builder.type_of(x);
        let wide = if ty == TypeId::HALF {
            TypeId::FLOAT
        } else {
            TypeId::DOUBLE
        };
        let [x, y, addend] =
            [x, y, addend].map(|value| self.builder.cast(CastOp::FpExt, value, wide));
        let product = self.binary(FMul, x, y);
        let sum = self.binary(FAdd, product, addend);

        // Knuth's two-sum gives what the addition has rounded away.
        let kept_addend = self.binary(FSub, sum, product);
        let kept_product = self.binary(FSub, sum, kept_addend);
        let lost_addend = self.binary(FSub, addend, kept_addend);
        let lost_product = self.binary(FSub, product, kept_product);
        let error = self.binary(FAdd, lost_product, lost_addend);
        let odd = self.round_to_odd(sum, error);
        let is_inexact = self.compare(One, error, 0.0);
        let sum = self.builder.select(is_inexact, odd, sum);
        self.builder.cast(CastOp::FpTrunc, sum, ty)
    }

    /// Of the two numbers around `sum + error`, the one whose last bit is set. It is no tie for a
    /// narrower type.
    fn round_to_odd(&mut self, sum: Value, error: Value) -> Value {
        let sum_is_negative = self.compare(Olt, sum, 0.0);
        let error_is_negative = self.compare(Olt, error, 0.0);
        let is_too_far = self.binary(Xor, sum_is_negative, error_is_negative);
        if self.builder.type_of(sum) == TypeId::FLOAT {
            let bits = self.builder.cast(CastOp::Bitcast, sum, TypeId::I32);
            let truncated = self.decrement_if(is_too_far, bits);
            let odd = self.builder.binary_int(Or, truncated, 1);
            return self.builder.cast(CastOp::Bitcast, odd, TypeId::FLOAT);
        }
        let words = self.split_double(sum);
        let [low, high] = [0, 1].map(|index| self.builder.extract(words, index));
        let low_is_zero = self.builder.icmp_int(IntPredicate::Eq, low, 0);
        let borrows = self.binary(And, is_too_far, low_is_zero);
        let high = self.decrement_if(borrows, high);
        let low = self.decrement_if(is_too_far, low);
        let odd = self.builder.binary_int(Or, low, 1);
        self.intrinsics
            .call(self.builder, AsDouble, TypeId::DOUBLE, &[odd, high])
    }

    fn decrement_if(&mut self, condition: Value, word: Value) -> Value {
        let step = self.builder.resize(condition, TypeId::I32, false);
        self.binary(Sub, word, step)
    }

    /// Makes a NaN from its bits, since hosts differ in the NaN that a conversion gives.
    fn quiet_nan(&mut self, ty: TypeId) -> Value {
        let bits = match ty {
            TypeId::HALF => 0x7e00,
            TypeId::FLOAT => 0x7fc0_0000,
            _ => 0x7ff8 << 48,
        };
        self.builder.int(ty, bits)
    }
}

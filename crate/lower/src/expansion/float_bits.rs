//! Float intrinsics that are computed from the sign, exponent and fraction fields.

use dxil::analysis::intrinsics::Intrinsic::{AsDouble, FAbs, IsFpClass, IsInf, IsNan, SClamp};
use ir::BinaryOp::{Add, And, FMul, LShr, Or, Shl, Sub, Xor};
use ir::{CastOp, FloatPredicate, IntPredicate, Op, TypeId, Value, Values, low_bits};
use source::Result;

use super::expander::Expander;

// The bits of the mask that `llvm.is.fpclass` takes.
const SIGNALING_NAN: u64 = 1 << 0;
const QUIET_NAN: u64 = 1 << 1;
const NEGATIVE_INFINITY: u64 = 1 << 2;
const NEGATIVE_NORMAL: u64 = 1 << 3;
const NEGATIVE_SUBNORMAL: u64 = 1 << 4;
const NEGATIVE_ZERO: u64 = 1 << 5;
const POSITIVE_ZERO: u64 = 1 << 6;
const POSITIVE_SUBNORMAL: u64 = 1 << 7;
const POSITIVE_NORMAL: u64 = 1 << 8;
const POSITIVE_INFINITY: u64 = 1 << 9;
const ANY_NAN: u64 = SIGNALING_NAN | QUIET_NAN;
const ANY_INFINITY: u64 = NEGATIVE_INFINITY | POSITIVE_INFINITY;

/// The layout of an IEEE 754 float.
struct Format {
    /// The integer type of the same width.
    int: TypeId,
    exponent_bits: u32,
    fraction_bits: u32,
}

impl Format {
    fn of(ty: TypeId) -> Format {
        let (int, exponent_bits, fraction_bits) = match ty {
            TypeId::HALF => (TypeId::I16, 5, 10),
            TypeId::FLOAT => (TypeId::I32, 8, 23),
            _ => (TypeId::I64, 11, 52),
        };
        Format {
            int,
            exponent_bits,
            fraction_bits,
        }
    }

    fn bias(&self) -> u64 {
        low_bits(self.exponent_bits - 1)
    }
}

impl Expander<'_, '_> {
    /// Whether the sign bit is set. This needs neither 16- nor 64-bit integers.
    pub fn sign_bit(&mut self, x: Value) -> Value {
        let word = if self.builder.type_of(x) == TypeId::DOUBLE {
            let words = self.split_double(x);
            self.builder.extract(words, 1)
        } else {
            let single = self.at_least_float(x);
            self.builder.cast(CastOp::Bitcast, single, TypeId::I32)
        };
        self.builder.icmp_int(IntPredicate::Slt, word, 0)
    }

    /// C's `copysign`.
    pub fn with_sign(&mut self, x: Value, sign: Value) -> Result<Value> {
        let ty = self.builder.type_of(x);
        if ty == TypeId::FLOAT {
            let bits = self.builder.cast(CastOp::Bitcast, x, TypeId::I32);
            let magnitude = self.builder.binary_int(And, bits, low_bits(31));
            let sign = self.builder.cast(CastOp::Bitcast, sign, TypeId::I32);
            let sign = self.builder.binary_int(And, sign, 1 << 31);
            let bits = self.binary(Or, magnitude, sign);
            return Ok(self.builder.cast(CastOp::Bitcast, bits, ty));
        }
        let magnitude = self.call(FAbs, &[x])?;
        let is_negative = self.sign_bit(sign);
        let negated = self.builder.emit(Op::FNeg, ty, &[magnitude]);
        Ok(self.builder.select(is_negative, negated, magnitude))
    }

    /// C's `ldexp`. The power is built from its bits, in three factors that are each in range.
    pub fn times_power_of_two(&mut self, x: Value, exponent: Value) -> Result<Value> {
        let ty = self.builder.type_of(x);
        let wide = if ty == TypeId::HALF {
            TypeId::FLOAT
        } else {
            ty
        };
        let format = Format::of(wide);
        let lowest = self
            .builder
            .int(TypeId::I32, 1_u64.wrapping_sub(format.bias()));
        let highest = self.builder.int(TypeId::I32, format.bias());
        // The exponent field lies in a double's high word.
        let shift = u64::from(format.fraction_bits % 32);
        let mut remaining = self.clamped_exponent(exponent)?;
        let mut factors = Values::new();
        for _ in 0..3 {
            let step = self.call(SClamp, &[remaining, lowest, highest])?;
            let biased = self.builder.binary_int(Add, step, format.bias());
            let word = self.builder.binary_int(Shl, biased, shift);
            factors.push(if wide == TypeId::DOUBLE {
                let low = self.builder.i32(0);
                self.call_as(AsDouble, wide, &[low, word])?
            } else {
                self.builder.cast(CastOp::Bitcast, word, wide)
            });
            remaining = self.binary(Sub, remaining, step);
        }
        // The longest step comes last, so that a subnormal result is rounded only once.
        let mut product = self.at_least_float(x);
        for factor in factors.into_iter().rev() {
            product = self.binary(FMul, product, factor);
        }
        Ok(self.builder.cast(CastOp::FpTrunc, product, ty))
    }

    /// The `i32` nearest to an exponent. Every exponent beyond that gives the same power of two.
    fn clamped_exponent(&mut self, mut exponent: Value) -> Result<Value> {
        let ty = self.builder.type_of(exponent);
        if self.types().int_bits(ty) > Some(32) {
            let lowest = self.builder.int(ty, i64::from(i32::MIN) as u64);
            let highest = self.builder.int(ty, i32::MAX as u64);
            exponent = self.call(SClamp, &[exponent, lowest, highest])?;
        }
        Ok(self.builder.resize(exponent, TypeId::I32, true))
    }

    /// C's `frexp`: a fraction from a half up to one, and its power of two as an `int`.
    pub fn fraction_and_exponent(&mut self, x: Value, int: TypeId) -> Result<(Value, Value)> {
        let ty = self.builder.type_of(x);
        let widened = self.at_least_float(x);
        let wide = self.builder.type_of(widened);
        let format = Format::of(wide);
        let shift = u64::from(format.fraction_bits);
        let all_ones = low_bits(format.exponent_bits);
        let field_of_half = format.bias() - 1;

        let (normal, scale) = self.normalized(widened)?;
        let builder = &mut *self.builder;
        let bits = builder.cast(CastOp::Bitcast, normal, format.int);
        let shifted = builder.binary_int(LShr, bits, shift);
        let field = builder.binary_int(And, shifted, all_ones);
        let field_minus_one = builder.binary_int(Sub, field, 1);
        let exponent = builder.binary_int(Sub, field, field_of_half);
        // A zero, an infinity or a NaN is its own fraction.
        let is_normal = builder.icmp_int(IntPredicate::Ult, field_minus_one, all_ones - 1);

        let cleared = builder.binary_int(And, bits, !(all_ones << shift));
        let fraction = builder.binary_int(Or, cleared, field_of_half << shift);
        let fraction = builder.cast(CastOp::Bitcast, fraction, wide);
        let fraction = builder.cast(CastOp::FpTrunc, fraction, ty);
        let exponent = builder.resize(exponent, TypeId::I32, true);
        let exponent = builder.binary(Sub, exponent, scale);
        let exponent = builder.resize(exponent, int, true);
        let zero = builder.zero(int);
        let fraction = builder.select(is_normal, fraction, x);
        let exponent = builder.select(is_normal, exponent, zero);
        Ok((fraction, exponent))
    }

    /// A float or double that is not subnormal, and the `i32` power of two by which `x` was scaled
    /// to make it.
    fn normalized(&mut self, x: Value) -> Result<(Value, Value)> {
        /// More than the fraction bits of any format.
        const SCALE: u32 = 60;
        let least_normal = match self.builder.type_of(x) {
            TypeId::DOUBLE => f64::MIN_POSITIVE,
            _ => f32::MIN_POSITIVE.into(),
        };
        let magnitude = self.call(FAbs, &[x])?;
        let is_subnormal = self.compare(FloatPredicate::Olt, magnitude, least_normal);
        let scaled = self.scaled(x, (1_u64 << SCALE) as f64);
        let [scale, none] = [SCALE, 0].map(|power| self.builder.i32(power));
        let normal = self.builder.select(is_subnormal, scaled, x);
        let scale = self.builder.select(is_subnormal, scale, none);
        Ok((normal, scale))
    }

    /// Expands `llvm.is.fpclass`. Each class is a range of the number's bits, so the result flips
    /// at each border between a class that is wanted and one that is not.
    pub fn is_in_class(&mut self, x: Value, classes: Value) -> Result<Value> {
        let classes = match self.builder.module.as_int(classes) {
            Some(ANY_NAN) => return self.call_as(IsNan, TypeId::I1, &[x]),
            Some(ANY_INFINITY) => return self.call_as(IsInf, TypeId::I1, &[x]),
            Some(classes) => classes,
            None => return self.refuse(IsFpClass, "classes that are not a constant"),
        };
        let format = Format::of(self.builder.type_of(x));
        let bits = self.builder.cast(CastOp::Bitcast, x, format.int);
        let least_normal = 1 << format.fraction_bits;
        let sign = least_normal << format.exponent_bits;
        let infinity = sign - least_normal;
        let quiet = infinity + least_normal / 2;
        let class_starts = [
            (0, POSITIVE_ZERO),
            (1, POSITIVE_SUBNORMAL),
            (least_normal, POSITIVE_NORMAL),
            (infinity, POSITIVE_INFINITY),
            (infinity + 1, SIGNALING_NAN),
            (quiet, QUIET_NAN),
            (sign, NEGATIVE_ZERO),
            (sign + 1, NEGATIVE_SUBNORMAL),
            (sign + least_normal, NEGATIVE_NORMAL),
            (sign + infinity, NEGATIVE_INFINITY),
            (sign + infinity + 1, SIGNALING_NAN),
            (sign + quiet, QUIET_NAN),
        ];
        let mut result = self.builder.zero(TypeId::I1);
        let mut was_wanted = false;
        for (start, class) in class_starts {
            let is_wanted = classes & class != 0;
            if is_wanted != was_wanted {
                let is_past = self.builder.icmp_int(IntPredicate::Uge, bits, start);
                result = self.binary(Xor, result, is_past);
            }
            was_wanted = is_wanted;
        }
        Ok(result)
    }
}

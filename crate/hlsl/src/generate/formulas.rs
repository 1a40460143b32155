//! The built-in functions that are arithmetic of several steps. Each takes the steps that DXC takes,
//! so that it rounds alike.

use dxil::DxOp;
use dxil::analysis::intrinsics::Intrinsic;
use ir::{BinaryOp, CastOp, FloatPredicate, IntPredicate, TypeId, Value, Values};
use source::{Code, Result};

use super::builtins::Call;
use super::generator::Generator;
use crate::builtins::operation::Formula;
use crate::options::Edition;
use crate::types::scalar::Scalar;

impl Generator<'_, '_> {
    pub fn formula(&mut self, formula: Formula, call: &Call) -> Result<Value> {
        let values = call.values();
        let (x, scalar) = (values[0], call.scalar());
        let result = self.register_type(call.result);
        Ok(match formula {
            Formula::Abs if scalar.is_float() => self.apply(Intrinsic::FAbs, &[x]),
            Formula::Abs if scalar.is_signed() => {
                let wraps = self.builder.int(TypeId::I1, 0);
                self.apply(Intrinsic::Abs, &[x, wraps])
            }
            Formula::Abs => x,
            Formula::AddUint64 => self.add_pairs(x, values[1])?,
            Formula::All => self.reduce_truth(BinaryOp::And, x, scalar),
            Formula::And => self.builder.binary(BinaryOp::And, x, values[1]),
            Formula::Any => self.reduce_truth(BinaryOp::Or, x, scalar),
            Formula::Bitcast => self.builder.cast(CastOp::Bitcast, x, result),
            Formula::Clip => {
                let is_negative = self.is_negative(x);
                let discards = self.reduce_truth(BinaryOp::Or, is_negative, Scalar::Bool);
                self.intrinsic(Intrinsic::Discard, TypeId::VOID, &[discards])
            }
            Formula::ColorToBytes => {
                let swapped = self.shuffle(x, &[2, 1, 0, 3]);
                let scale = self.float_like(x, 255.001953);
                let scaled = self.multiply(swapped, scale);
                self.builder.cast(CastOp::FpToSi, scaled, result)
            }
            Formula::CountBits => {
                let count = self.apply(Intrinsic::Ctpop, &[x]);
                self.builder.resize(count, result, false)
            }
            Formula::Determinant => {
                let lanes = self.lanes(x);
                self.determinant(&lanes)
            }
            Formula::Distance => {
                let difference = self.subtract(x, values[1]);
                self.length(difference, scalar)
            }
            Formula::DistanceVector => self.distance_vector(x, values[1], scalar),
            Formula::Dot => self.dot(x, values[1], scalar),
            Formula::EvaluateSnapped => {
                let offset = self.lanes(values[1]);
                self.apply(Intrinsic::EvaluateSnapped, &[x, offset[0], offset[1]])
            }
            Formula::FaceForward => {
                let cosine = self.dot(values[1], values[2], scalar);
                let faces = self.is_negative(cosine);
                let flipped = self.builder.fneg(x);
                self.builder.select(faces, x, flipped)
            }
            Formula::FirstBitHigh => self.first_bit_high(x, scalar, result),
            Formula::Fmod => self.fmod(x, values[1]),
            Formula::Frexp => self.frexp(x, call)?,
            Formula::Fwidth => {
                let [across, down] =
                    [Intrinsic::DdxCoarse, Intrinsic::DdyCoarse].map(|derivative| {
                        let change = self.apply(derivative, &[x]);
                        self.apply(Intrinsic::FAbs, &[change])
                    });
                self.add(across, down)
            }
            Formula::IsFinite => {
                // DXIL has it only for floats.
                let floats = self.convert_scalars(x, scalar, Scalar::F32);
                let mut lanes = self.lanes(floats);
                for lane in &mut lanes {
                    *lane = self.operation(DxOp::IsFinite, TypeId::FLOAT, &[*lane])?;
                }
                self.vector(&lanes)
            }
            Formula::IsolineFactors | Formula::TessFactors(_) => {
                self.tessellation_factors(formula, call)?
            }
            Formula::Ldexp => {
                let scale = self.apply(Intrinsic::Exp2, &[values[1]]);
                self.multiply(scale, x)
            }
            Formula::Length => self.length(x, scalar),
            Formula::Lit => self.lit(x, values[1], values[2]),
            Formula::Pow => self.power(x, values[1]),
            Formula::Modf => {
                let whole = self.apply(Intrinsic::Trunc, &[x]);
                self.give(call, "whole", whole)?;
                self.subtract(x, whole)
            }
            Formula::Msad4 => self.masked_differences(x, values[1], values[2])?,
            Formula::Mul => self.product(call, x, values[1])?,
            Formula::NonUniform => self.non_uniform(x, scalar),
            Formula::Normalize => {
                let square = self.dot(x, x, scalar);
                let inverse = self.apply(Intrinsic::Rsqrt, &[square]);
                self.scale(x, inverse)
            }
            Formula::Or => self.builder.binary(BinaryOp::Or, x, values[1]),
            Formula::QuadAll => self.quad_vote(x, BinaryOp::And)?,
            Formula::QuadAny => self.quad_vote(x, BinaryOp::Or)?,
            Formula::Reflect => {
                let cosine = self.dot(x, values[1], scalar);
                let two = self.float_like(cosine, 2.0);
                let twice = self.multiply(cosine, two);
                let along_normal = self.scale(values[1], twice);
                self.subtract(x, along_normal)
            }
            Formula::Refract => self.refract(x, values[1], values[2], scalar),
            Formula::Sign if scalar.is_float() || scalar.is_signed() => {
                self.intrinsic(Intrinsic::Sign, result, &[x])
            }
            Formula::Sign => {
                let is_positive = self.convert_scalars(x, scalar, Scalar::Bool);
                self.convert_scalars(is_positive, Scalar::Bool, Scalar::I32)
            }
            Formula::SinCos => {
                for (name, intrinsic) in [("sine", Intrinsic::Sin), ("cosine", Intrinsic::Cos)] {
                    let value = self.apply(intrinsic, &[x]);
                    self.give(call, name, value)?;
                }
                x
            }
            Formula::SmoothStep => self.smooth_step(x, values[1], values[2]),
            Formula::SplitDouble => self.split_double(x, call)?,
            Formula::Transpose => {
                let (columns, rows) = self.numeric(call.result)?.shape.dimensions();
                let lanes: Vec<u8> = (0..rows * columns)
                    .map(|lane| lane % rows * columns + lane / rows)
                    .collect();
                self.shuffle(x, &lanes)
            }
            Formula::WaveMatch => self.wave_match(x)?,
        })
    }

    /// DXIL counts from the top, and HLSL from the bottom. Both give -1 if no bit is found.
    fn first_bit_high(&mut self, x: Value, scalar: Scalar, result: TypeId) -> Value {
        let intrinsic = if scalar.is_signed() {
            Intrinsic::FirstBitSHigh
        } else {
            Intrinsic::FirstBitUHigh
        };
        let from_top = self.intrinsic(intrinsic, result, &[x]);
        let top = self.builder.int(result, (scalar.bits() - 1).into());
        let from_bottom = self.builder.binary(BinaryOp::Sub, top, from_top);
        let is_none = self.builder.icmp_int(IntPredicate::Eq, from_top, u64::MAX);
        let none = self.builder.int(result, u64::MAX);
        self.builder.select(is_none, none, from_bottom)
    }

    /// A logarithm takes no negative base. Constants do, and so do the powers that HLSL 2016
    /// multiplies out as FXC did.
    fn power(&mut self, base: Value, exponent: Value) -> Value {
        if let Some(constant) = self.constant_power(base, exponent) {
            return constant;
        }
        if self.unit.options.edition < Edition::Hlsl2018
            && let Some(whole) = self.cheap_exponent(exponent)
        {
            let whole = self.builder.i32(whole as u32);
            return self.apply(Intrinsic::Powi, &[base, whole]);
        }
        self.apply(Intrinsic::ShaderPow, &[base, exponent])
    }

    fn constant_power(&mut self, base: Value, exponent: Value) -> Option<Value> {
        base.as_const().and(exponent.as_const())?;
        let mut powers = Values::new();
        for (base, exponent) in self.lanes(base).into_iter().zip(self.lanes(exponent)) {
            let module = &self.builder.module;
            let power = libm::pow(module.as_float(base)?, module.as_float(exponent)?);
            powers.push(self.float_like(base, power));
        }
        Some(self.vector(&powers))
    }

    /// The integer in each lane of a constant, if its products are fewer than a logarithm's steps.
    fn cheap_exponent(&mut self, exponent: Value) -> Option<i32> {
        exponent.as_const()?;
        let lanes = self.lanes(exponent);
        let number = self.builder.module.as_float(lanes[0])?;
        let whole = number as i32;
        let magnitude = whole.unsigned_abs().max(1);
        let products = (magnitude.ilog2() + magnitude.count_ones() - 1) as usize;
        let most = if whole < 0 { 1 } else { 2 } * lanes.len() + 1;
        let is_uniform = lanes.iter().all(|&lane| lane == lanes[0]);
        (is_uniform && f64::from(whole) == number && products <= most).then_some(whole)
    }

    fn fmod(&mut self, a: Value, b: Value) -> Value {
        let quotient = self.builder.binary(BinaryOp::FDiv, a, b);
        let negated = self.builder.fneg(quotient);
        let is_positive = self.builder.fcmp(FloatPredicate::Oge, quotient, negated);
        let magnitude = self.apply(Intrinsic::FAbs, &[quotient]);
        let fraction = self.apply(Intrinsic::Frac, &[magnitude]);
        let negative = self.builder.fneg(fraction);
        let signed = self.builder.select(is_positive, fraction, negative);
        self.multiply(signed, b)
    }

    /// As in DXC, the mantissa has no sign.
    fn frexp(&mut self, x: Value, call: &Call) -> Result<Value> {
        const EXPONENT: u64 = 0x7f80_0000;
        const FRACTION: u64 = 0x007f_ffff;
        const ONE_HALF: u64 = 0x3f00_0000;
        let floats = self.builder.type_of(x);
        let words = self.builder.module.types.shaped_like(floats, TypeId::I32);
        let is_nonzero = self.convert_scalars(x, Scalar::F32, Scalar::Bool);
        let builder = &mut self.builder;
        let unless_zero = builder.cast(CastOp::SExt, is_nonzero, words);
        let bits = builder.cast(CastOp::Bitcast, x, words);

        let biased = builder.binary_int(BinaryOp::And, bits, EXPONENT);
        let unbiased = builder.binary_int(BinaryOp::Sub, biased, ONE_HALF);
        let kept = builder.binary(BinaryOp::And, unbiased, unless_zero);
        let exponent = builder.binary_int(BinaryOp::AShr, kept, FRACTION.count_ones().into());
        let exponent = builder.cast(CastOp::SiToFp, exponent, floats);

        let fraction = builder.binary_int(BinaryOp::And, bits, FRACTION);
        let scaled = builder.binary_int(BinaryOp::Or, fraction, ONE_HALF);
        let mantissa = builder.binary(BinaryOp::And, scaled, unless_zero);
        self.give(call, "exponent", exponent)?;
        Ok(self.builder.cast(CastOp::Bitcast, mantissa, floats))
    }

    fn lit(&mut self, n_dot_l: Value, n_dot_h: Value, exponent: Value) -> Value {
        let (zero, one) = (self.zero_like(n_dot_l), self.float_like(n_dot_l, 1.0));
        let (is_unlit, is_averted) = (self.is_negative(n_dot_l), self.is_negative(n_dot_h));
        let diffuse = self.builder.select(is_unlit, zero, n_dot_l);
        let has_no_highlight = self.builder.binary(BinaryOp::Or, is_unlit, is_averted);
        let highlight = self.apply(Intrinsic::ShaderPow, &[n_dot_h, exponent]);
        let specular = self.builder.select(has_no_highlight, zero, highlight);
        self.vector(&[one, diffuse, specular, one])
    }

    fn refract(&mut self, incident: Value, normal: Value, ratio: Value, scalar: Scalar) -> Value {
        let one = self.float_like(ratio, 1.0);
        let cosine = self.dot(incident, normal, scalar);
        let (ratio_squared, cosine_squared) =
            (self.multiply(ratio, ratio), self.multiply(cosine, cosine));
        let sine_squared = self.subtract(one, cosine_squared);
        let refracted_sine_squared = self.multiply(sine_squared, ratio_squared);
        let discriminant = self.subtract(one, refracted_sine_squared);
        let zero = self.zero_like(ratio);
        let passes = self.builder.fcmp(FloatPredicate::Oge, discriminant, zero);

        let root = self.apply(Intrinsic::Sqrt, &[discriminant]);
        let scaled_cosine = self.multiply(ratio, cosine);
        let depth = self.add(scaled_cosine, root);
        let (along_incident, along_normal) =
            (self.scale(incident, ratio), self.scale(normal, depth));
        let refracted = self.subtract(along_incident, along_normal);
        let reflected = self.zero_like(refracted);
        self.builder.select(passes, refracted, reflected)
    }

    fn smooth_step(&mut self, min: Value, max: Value, x: Value) -> Value {
        let (range, offset) = (self.subtract(max, min), self.subtract(x, min));
        let ratio = self.builder.binary(BinaryOp::FDiv, offset, range);
        let t = self.apply(Intrinsic::Saturate, &[ratio]);
        let (two, three) = (self.float_like(t, 2.0), self.float_like(t, 3.0));
        let twice = self.multiply(t, two);
        let linear = self.subtract(three, twice);
        let quadratic = self.multiply(t, linear);
        self.multiply(t, quadratic)
    }

    fn split_double(&mut self, x: Value, call: &Call) -> Result<Value> {
        let words = self
            .builder
            .module
            .types
            .shaped_like(self.builder.type_of(x), TypeId::I32);
        let pair = self
            .builder
            .module
            .types
            .literal_struct(&[words, words], false);
        let halves = self.intrinsic(Intrinsic::SplitDouble, pair, &[x]);
        for (field, name) in (0..).zip(["low", "high"]) {
            let half = self.builder.extract(halves, field);
            self.give(call, name, half)?;
        }
        Ok(x)
    }

    /// Adds 64-bit integers that are pairs of words, the low one first.
    fn add_pairs(&mut self, a: Value, b: Value) -> Result<Value> {
        let (a, b) = (self.lanes(a), self.lanes(b));
        if a.len() % 2 != 0 {
            return self.refuse(Code::Type, "`AddUint64` takes `uint2` or `uint4`");
        }
        let mut words = Values::new();
        for (a, b) in a.chunks(2).zip(b.chunks(2)) {
            let low = self.operation(DxOp::UAddc, TypeId::I32, &[a[0], b[0]])?;
            let carries = self.builder.extract(low, 1);
            let carry = self.builder.cast(CastOp::ZExt, carries, TypeId::I32);
            let high = self.builder.binary(BinaryOp::Add, a[1], b[1]);
            words.extend([
                self.builder.extract(low, 0),
                self.builder.binary(BinaryOp::Add, high, carry),
            ]);
        }
        Ok(self.vector(&words))
    }

    /// Compares four bytes with each of the four alignments within eight.
    fn masked_differences(
        &mut self,
        reference: Value,
        source: Value,
        sums: Value,
    ) -> Result<Value> {
        let source = self.lanes(source);
        let mut results = Values::new();
        for (shift, sum) in (0..).step_by(8).zip(self.lanes(sums)) {
            let mut bytes = source[0];
            if shift > 0 {
                let low = self.builder.binary_int(BinaryOp::LShr, source[0], shift);
                let high = self
                    .builder
                    .binary_int(BinaryOp::Shl, source[1], 32 - shift);
                bytes = self.builder.binary(BinaryOp::Or, low, high);
            }
            results.push(self.operation(DxOp::Msad, TypeId::I32, &[reference, bytes, sum])?);
        }
        Ok(self.vector(&results))
    }

    /// Only a 32-bit word can carry the mark, so other scalars are marked by way of their bits.
    fn non_uniform(&mut self, index: Value, scalar: Scalar) -> Value {
        let (wide, integer) = match scalar.bits() {
            64 => (scalar, TypeId::I64),
            _ if scalar.is_float() => (Scalar::F32, TypeId::I32),
            _ if scalar.is_signed() => (Scalar::I32, TypeId::I32),
            _ => (Scalar::U32, TypeId::I32),
        };
        let widened = self.convert_scalars(index, scalar, wide);
        let mut lanes = self.lanes(widened);
        for lane in &mut lanes {
            let bits = self.builder.cast(CastOp::Bitcast, *lane, integer);
            let low = self.builder.resize(bits, TypeId::I32, false);
            let mark = self.apply(Intrinsic::NonUniformIndex, &[low]);
            let mut marked = self.builder.resize(mark, integer, false);
            if integer == TypeId::I64 {
                let high = self.builder.binary_int(BinaryOp::And, bits, u64::MAX << 32);
                marked = self.builder.binary(BinaryOp::Or, high, marked);
            }
            *lane = self
                .builder
                .cast(CastOp::Bitcast, marked, self.builder.type_of(*lane));
        }
        let marked = self.vector(&lanes);
        self.convert_scalars(marked, wide, scalar)
    }
}

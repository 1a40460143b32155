//! Elementwise intrinsics on floats.

use std::f64::consts::{FRAC_PI_2, LN_2, LOG2_10, LOG2_E, LOG10_2, PI};

use dxil::analysis::intrinsics::Intrinsic;
use ir::BinaryOp::{And, FAdd, FDiv, FMul, FSub};
use ir::FloatPredicate::{Oeq, Ogt, Olt, Une, Uno};
use ir::{CastOp, Flags, IntPredicate, TypeId, Value};
use source::Result;

use super::expander::Expander;

/// The flags under which `pow` and `atan2` are HLSL's, which are wrong at zeros, infinities and
/// negative bases.
const APPROXIMATE: Flags = Flags::AFN
    .union(Flags::NNAN)
    .union(Flags::NINF)
    .union(Flags::NSZ);

impl Expander<'_, '_> {
    /// Expands an intrinsic in the cheap form that HLSL uses, where its fast-math flags allow that.
    pub fn float(&mut self, intrinsic: Intrinsic, result: TypeId, args: &[Value]) -> Result<Value> {
        use Intrinsic::{
            ArithmeticFence, Atan2, Degrees, Exp, Exp2, Exp10, F32ToF16, FMulAdd, Fma, Lerp, Log,
            Log2, Log10, MaxNum, Maximum, MaximumNum, MinNum, Minimum, MinimumNum, NClamp, Pow,
            Powi, Radians, Rcp, ShaderAtan2, ShaderPow, Sign, Step,
        };
        let x = args[0];
        let y = args.get(1).copied().unwrap_or(x);
        let ty = self.builder.type_of(x);
        let flags = self.builder.fast_math;
        Ok(match intrinsic {
            ArithmeticFence => x,
            Degrees => self.scaled(x, 180.0 / PI),
            Radians => self.scaled(x, PI / 180.0),
            Exp | Exp10 => {
                let power = self.scaled(x, if intrinsic == Exp { LOG2_E } else { LOG2_10 });
                self.call(Exp2, &[power])?
            }
            Log | Log10 => {
                let binary = self.call(Log2, &[x])?;
                self.scaled(binary, if intrinsic == Log { LN_2 } else { LOG10_2 })
            }
            // DXC squares, so that this one power takes a negative base.
            ShaderPow if y == self.builder.float(ty, 2.0) => self.binary(FMul, x, x),
            ShaderPow => self.approximate_power(x, y)?,
            Pow if flags.contains(APPROXIMATE) => self.approximate_power(x, y)?,
            ShaderAtan2 => self.approximate_angle(x, y)?,
            Powi => self.integer_power(x, y)?,
            Atan2 if flags.contains(APPROXIMATE) => self.approximate_angle(x, y)?,
            Maximum if flags.contains(Flags::NNAN | Flags::NSZ) => self.call(MaxNum, args)?,
            Minimum if flags.contains(Flags::NNAN | Flags::NSZ) => self.call(MinNum, args)?,
            MaximumNum if flags.contains(Flags::NSZ) => self.call(MaxNum, args)?,
            MinimumNum if flags.contains(Flags::NSZ) => self.call(MinNum, args)?,
            Rcp => {
                let one = self.builder.float(ty, 1.0);
                self.binary(FDiv, one, x)
            }
            NClamp => {
                let raised = self.call(MaxNum, &[x, y])?;
                self.call(MinNum, &[raised, args[2]])?
            }
            Lerp => {
                let span = self.binary(FSub, y, x);
                let part = self.binary(FMul, args[2], span);
                self.binary(FAdd, x, part)
            }
            Step => {
                let is_below = self.builder.fcmp(Olt, y, x);
                self.choose(is_below, ty, 0.0, 1.0)
            }
            Sign => {
                let above = self.compare(Ogt, x, 0.0);
                let below = self.compare(Olt, x, 0.0);
                self.difference(above, below, result)
            }
            Fma if flags.intersects(Flags::AFN | Flags::CONTRACT) => self.call(FMulAdd, args)?,
            F32ToF16 => {
                let single = self.at_least_float(x);
                let single = self.builder.cast(CastOp::FpTrunc, single, TypeId::FLOAT);
                self.call_as(intrinsic, result, &[single])?
            }
            _ => {
                // What follows depends on exact steps, which a driver must not rearrange.
                self.builder.fast_math = Flags::empty();
                let value = self.exact(intrinsic, result, args);
                self.builder.fast_math = flags;
                value?
            }
        })
    }

    /// Expands an intrinsic so that it has LLVM's meaning for every value.
    fn exact(&mut self, intrinsic: Intrinsic, result: TypeId, args: &[Value]) -> Result<Value> {
        use Intrinsic::{
            Atan2, Canonicalize, Ceil, CopySign, FAbs, Floor, Fma, FpToSiSat, FpToUiSat, Frac,
            IsFpClass, IsInf, IsNan, LRint, LRound, Ldexp, LlRint, LlRound, Maximum, MaximumNum,
            Minimum, MinimumNum, NearbyInt, Pow, Rint, Round, RoundEven, Trunc,
        };
        let x = args[0];
        let y = args.get(1).copied().unwrap_or(x);
        let ty = self.builder.type_of(x);
        Ok(match intrinsic {
            IsNan | IsInf if ty == TypeId::HALF => {
                let single = self.builder.cast(CastOp::FpExt, x, TypeId::FLOAT);
                self.call_as(intrinsic, result, &[single])?
            }
            IsNan => self.builder.fcmp(Une, x, x),
            IsInf => {
                let magnitude = self.call(FAbs, &[x])?;
                self.compare(Oeq, magnitude, f64::INFINITY)
            }
            IsFpClass => self.is_in_class(x, y)?,
            CopySign => self.with_sign(x, y)?,
            Pow if ty != TypeId::DOUBLE => self.power(x, y)?,
            Atan2 if ty != TypeId::DOUBLE => self.angle(x, y)?,
            Fma => self.fused_multiply_add(x, y, args[2]),
            Ldexp => self.times_power_of_two(x, y)?,
            Canonicalize => self.canonical(x)?,
            MaximumNum | MinimumNum => self.extreme(intrinsic == MaximumNum, x, y)?,
            Maximum | Minimum => {
                let extreme = self.extreme(intrinsic == Maximum, x, y)?;
                let has_nan = self.builder.fcmp(Uno, x, y);
                let nan = self.binary(FAdd, x, y);
                self.builder.select(has_nan, nan, extreme)
            }
            Round => self.round_half_away(x)?,
            LRound | LlRound => {
                let whole = self.call(Round, &[x])?;
                self.builder.cast(CastOp::FpToSi, whole, result)
            }
            LRint | LlRint => {
                let whole = self.call(RoundEven, &[x])?;
                self.builder.cast(CastOp::FpToSi, whole, result)
            }
            FpToSiSat | FpToUiSat => self.saturating_conversion(x, result, intrinsic == FpToSiSat),
            RoundEven | Rint | NearbyInt | Floor | Ceil | Trunc => {
                self.round_double(intrinsic, x)?
            }
            Frac => {
                let whole = self.call(Floor, &[x])?;
                self.binary(FSub, x, whole)
            }
            _ => {
                let what = "`double`; convert to `float` first, as HLSL does";
                return self.refuse(intrinsic, what);
            }
        })
    }

    /// HLSL's `pow`, by way of the logarithm.
    fn approximate_power(&mut self, base: Value, exponent: Value) -> Result<Value> {
        let logarithm = self.call(Intrinsic::Log2, &[base])?;
        let power = self.binary(FMul, logarithm, exponent);
        self.call(Intrinsic::Exp2, &[power])
    }

    /// HLSL's `atan2`: the arc tangent of the slope, corrected for the quadrant.
    fn approximate_angle(&mut self, y: Value, x: Value) -> Result<Value> {
        let ty = self.builder.type_of(x);
        let slope = self.binary(FDiv, y, x);
        let angle = self.call(Intrinsic::Atan, &[slope])?;
        let is_down = self.compare(Olt, y, 0.0);
        let half_turn = self.choose(is_down, ty, -PI, PI);
        let quarter_turn = self.choose(is_down, ty, -FRAC_PI_2, FRAC_PI_2);
        let behind = self.binary(FAdd, angle, half_turn);
        let is_behind = self.compare(Olt, x, 0.0);
        let is_upright = self.compare(Oeq, x, 0.0);
        let slanted = self.builder.select(is_behind, behind, angle);
        Ok(self.builder.select(is_upright, quarter_turn, slanted))
    }

    /// Expands `powi` by repeated squaring, which unlike a logarithm takes a negative base.
    fn integer_power(&mut self, base: Value, exponent: Value) -> Result<Value> {
        if self.types().int_bits(self.builder.type_of(exponent)) > Some(32) {
            let what = "an exponent of more than 32 bits; truncate it to `i32`";
            return self.refuse(Intrinsic::Powi, what);
        }
        let one = self.builder.float(self.builder.type_of(base), 1.0);
        let exponent = self.builder.resize(exponent, TypeId::I32, true);
        let constant = self.builder.module.as_signed(exponent);
        let power = match constant {
            Some(constant) => self.constant_power(base, constant.unsigned_abs()),
            None => {
                let magnitude = self.call(Intrinsic::Abs, &[exponent])?;
                self.variable_power(base, magnitude, one)
            }
        };
        let power = power.unwrap_or(one);
        if constant >= Some(0) {
            return Ok(power);
        }
        let inverse = self.binary(FDiv, one, power);
        let is_negative = self.builder.icmp_int(IntPredicate::Slt, exponent, 0);
        Ok(self.builder.select(is_negative, inverse, power))
    }

    /// Multiplies the squares that the exponent's bits pick. The exponent 0 picks none.
    fn constant_power(&mut self, base: Value, exponent: u64) -> Option<Value> {
        let mut product = None;
        let mut square = base;
        for bit in 0..u64::BITS - exponent.leading_zeros() {
            if bit > 0 {
                square = self.binary(FMul, square, square);
            }
            if exponent & (1 << bit) != 0 {
                product = Some(self.times(product, square));
            }
        }
        product
    }

    /// Multiplies each square or `one`, as the bits of the `i32` exponent say at run time.
    fn variable_power(&mut self, base: Value, exponent: Value, one: Value) -> Option<Value> {
        let mut product = None;
        let mut square = base;
        for bit in 0..u32::BITS {
            if bit > 0 {
                square = self.binary(FMul, square, square);
            }
            let masked = self.builder.binary_int(And, exponent, 1 << bit);
            let is_set = self.builder.icmp_int(IntPredicate::Ne, masked, 0);
            let factor = self.builder.select(is_set, square, one);
            product = Some(self.times(product, factor));
        }
        product
    }

    /// Multiplies a product, which may still be empty, by a factor.
    fn times(&mut self, product: Option<Value>, factor: Value) -> Value {
        match product {
            Some(product) => self.binary(FMul, product, factor),
            None => factor,
        }
    }
}

//! Elementwise intrinsics on floats.

use std::f64::consts::{FRAC_PI_2, LN_2, LOG2_10, LOG2_E, LOG10_2, PI};

use super::Expander;
use dxil::analysis::intrinsics::Intrinsic::{self, *};
use ir::BinaryOp::*;
use ir::FloatPredicate::*;
use ir::{CastOp, Flags, FloatPredicate, IntPredicate, Op, TypeId, Value, Values, low_bits};
use source::Result;

/// The flags under which `pow` and `atan2` are HLSL's, which are wrong at zeros, infinities and
/// negative bases.
const APPROXIMATE: Flags = Flags::AFN
    .union(Flags::NNAN)
    .union(Flags::NINF)
    .union(Flags::NSZ);

/// Whether it is written out with instructions alone, which take whole vectors too.
pub fn is_arithmetic(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic, Degrees | Radians | Rcp | Lerp)
}

impl Expander<'_, '_> {
    pub fn float(&mut self, intrinsic: Intrinsic, result: TypeId, args: &[Value]) -> Result<Value> {
        let (x, y, ty) = (
            args[0],
            args[args.len().min(2) - 1],
            self.builder.type_of(args[0]),
        );
        let flags = self.builder.fast_math;
        Ok(match intrinsic {
            ArithmeticFence => x,
            Degrees => self.scaled(x, 180.0 / PI),
            Radians => self.scaled(x, PI / 180.0),
            Exp | Exp10 => {
                let power = self.scaled(x, if intrinsic == Exp { LOG2_E } else { LOG2_10 });
                self.same(Exp2, &[power])?
            }
            Log | Log10 => {
                let binary = self.same(Log2, &[x])?;
                self.scaled(binary, if intrinsic == Log { LN_2 } else { LOG10_2 })
            }
            Pow if flags.contains(APPROXIMATE) => {
                let logarithm = self.same(Log2, &[x])?;
                let power = self.op(FMul, logarithm, y);
                self.same(Exp2, &[power])?
            }
            Powi => self.integer_power(x, y)?,
            Atan2 if flags.contains(APPROXIMATE) => self.approximate_angle(x, y)?,
            Maximum if flags.contains(Flags::NNAN | Flags::NSZ) => self.same(MaxNum, args)?,
            Minimum if flags.contains(Flags::NNAN | Flags::NSZ) => self.same(MinNum, args)?,
            MaximumNum if flags.contains(Flags::NSZ) => self.same(MaxNum, args)?,
            MinimumNum if flags.contains(Flags::NSZ) => self.same(MinNum, args)?,
            Rcp => {
                let one = self.builder.float(ty, 1.0);
                self.op(FDiv, one, x)
            }
            NClamp => {
                let raised = self.same(MaxNum, &[x, y])?;
                self.same(MinNum, &[raised, args[2]])?
            }
            Lerp => {
                let span = self.op(FSub, y, x);
                let part = self.op(FMul, args[2], span);
                self.op(FAdd, x, part)
            }
            Step => {
                let is_below = self.builder.fcmp(Olt, y, x);
                self.choose(is_below, ty, 0.0, 1.0)
            }
            Sign => {
                let (above, below) = (self.compare(Ogt, x, 0.0), self.compare(Olt, x, 0.0));
                self.difference(above, below, result)
            }
            Fma if flags.intersects(Flags::AFN | Flags::CONTRACT) => self.same(FMulAdd, args)?,
            F32ToF16 => {
                let single = self.builder.cast(
                    if ty == TypeId::HALF {
                        CastOp::FpExt
                    } else {
                        CastOp::FpTrunc
                    },
                    x,
                    TypeId::FLOAT,
                );
                self.scalar(intrinsic, result, &[single])?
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

    fn exact(&mut self, intrinsic: Intrinsic, result: TypeId, args: &[Value]) -> Result<Value> {
        let x = args[0];
        let y = args.get(1).copied().unwrap_or(x);
        let ty = self.builder.type_of(x);
        Ok(match intrinsic {
            IsNan | IsInf if ty == TypeId::HALF => {
                let single = self.builder.cast(CastOp::FpExt, x, TypeId::FLOAT);
                self.scalar(intrinsic, result, &[single])?
            }
            IsNan => self.builder.fcmp(Une, x, x),
            IsInf => {
                let size = self.same(FAbs, &[x])?;
                self.compare(Oeq, size, f64::INFINITY)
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
                let nan = self.op(FAdd, x, y);
                self.builder.select(has_nan, nan, extreme)
            }
            Round => {
                let size = self.same(FAbs, &[x])?;
                let whole = self.same(Floor, &[size])?;
                let fraction = self.op(FSub, size, whole);
                let is_far = self.compare(Oge, fraction, 0.5);
                let rounded = self.step_if(is_far, whole, 1.0);
                self.with_sign(rounded, x)?
            }
            LRound | LlRound | LRint | LlRint => {
                let whole = self.same(
                    if matches!(intrinsic, LRound | LlRound) {
                        Round
                    } else {
                        RoundEven
                    },
                    &[x],
                )?;
                self.builder.cast(CastOp::FpToSi, whole, result)
            }
            FpToSiSat | FpToUiSat => self.saturating_conversion(x, result, intrinsic == FpToSiSat),
            RoundEven | Rint | NearbyInt | Floor | Ceil | Trunc => {
                self.round_double(intrinsic, x)?
            }
            Frac => {
                let whole = self.same(Floor, &[x])?;
                self.op(FSub, x, whole)
            }
            _ => {
                return self.refuse(
                    intrinsic,
                    "`double`; convert to `float` first, as HLSL does",
                );
            }
        })
    }

    pub fn scaled(&mut self, x: Value, factor: f64) -> Value {
        let factor = self.builder.float(self.builder.type_of(x), factor);
        self.op(FMul, x, factor)
    }

    pub fn compare(&mut self, predicate: FloatPredicate, x: Value, number: f64) -> Value {
        let number = self.builder.float(self.builder.type_of(x), number);
        self.builder.fcmp(predicate, x, number)
    }

    pub fn choose(&mut self, condition: Value, ty: TypeId, then: f64, otherwise: f64) -> Value {
        let [then, otherwise] = [then, otherwise].map(|number| self.builder.float(ty, number));
        self.builder.select(condition, then, otherwise)
    }

    fn step_if(&mut self, condition: Value, x: Value, step: f64) -> Value {
        let step = self.choose(condition, self.builder.type_of(x), step, 0.0);
        self.op(FAdd, x, step)
    }

    /// It needs neither 16- nor 64-bit integers.
    pub fn sign_bit(&mut self, x: Value) -> Value {
        let word = if self.builder.type_of(x) == TypeId::DOUBLE {
            let pair = self
                .builder
                .module
                .types
                .literal_struct(&[TypeId::I32; 2], false);
            let halves = self.intrinsics.call(self.builder, SplitDouble, pair, &[x]);
            self.builder.extract(halves, 1)
        } else {
            let single = self.builder.cast(CastOp::FpExt, x, TypeId::FLOAT);
            self.builder.cast(CastOp::Bitcast, single, TypeId::I32)
        };
        self.builder.icmp_int(IntPredicate::Slt, word, 0)
    }

    pub fn with_sign(&mut self, x: Value, sign: Value) -> Result<Value> {
        let ty = self.builder.type_of(x);
        if ty == TypeId::FLOAT {
            let [size, sign] = [(x, 0x7fff_ffff), (sign, 0x8000_0000)].map(|(value, mask)| {
                let bits = self.builder.cast(CastOp::Bitcast, value, TypeId::I32);
                self.builder.binary_int(And, bits, mask)
            });
            let bits = self.op(Or, size, sign);
            return Ok(self.builder.cast(CastOp::Bitcast, bits, ty));
        }
        let (size, is_negative) = (self.same(FAbs, &[x])?, self.sign_bit(sign));
        let negated = self.builder.emit(Op::FNeg, ty, &[size]);
        Ok(self.builder.select(is_negative, negated, size))
    }

    /// Adding 2^52 leaves no room for a fraction, so the sum rounds it away.
    fn round_double(&mut self, intrinsic: Intrinsic, x: Value) -> Result<Value> {
        let (size, limit) = (
            self.same(FAbs, &[x])?,
            self.builder.float(TypeId::DOUBLE, (1_u64 << 52) as f64),
        );
        let (sum, has_fraction) = (
            self.op(FAdd, size, limit),
            self.builder.fcmp(Olt, size, limit),
        );
        let mut whole = self.op(FSub, sum, limit);
        if let Floor | Ceil | Trunc = intrinsic {
            let original = if intrinsic == Trunc { size } else { x };
            whole = self.with_sign(whole, original)?;
            let is_past =
                self.builder
                    .fcmp(if intrinsic == Ceil { Olt } else { Ogt }, whole, original);
            whole = self.step_if(is_past, whole, if intrinsic == Ceil { 1.0 } else { -1.0 });
        }
        let signed = self.with_sign(whole, x)?;
        Ok(self.builder.select(has_fraction, signed, x))
    }

    fn approximate_angle(&mut self, y: Value, x: Value) -> Result<Value> {
        let (ty, slope) = (self.builder.type_of(x), self.op(FDiv, y, x));
        let (angle, is_down) = (self.same(Atan, &[slope])?, self.compare(Olt, y, 0.0));
        let [half_turn, quarter_turn] =
            [PI, FRAC_PI_2].map(|turn| self.choose(is_down, ty, -turn, turn));
        let (behind, is_behind, is_upright) = (
            self.op(FAdd, angle, half_turn),
            self.compare(Olt, x, 0.0),
            self.compare(Oeq, x, 0.0),
        );
        let slanted = self.builder.select(is_behind, behind, angle);
        Ok(self.builder.select(is_upright, quarter_turn, slanted))
    }

    /// By squaring, which unlike a logarithm takes a negative base.
    fn integer_power(&mut self, x: Value, exponent: Value) -> Result<Value> {
        let one = self.builder.float(self.builder.type_of(x), 1.0);
        if self
            .builder
            .module
            .types
            .int_bits(self.builder.type_of(exponent))
            > Some(32)
        {
            return self.refuse(
                Powi,
                "an exponent of more than 32 bits; truncate it to `i32`",
            );
        }
        let exponent = self.builder.resize(exponent, TypeId::I32, true);
        let known = self.builder.module.as_signed(exponent);
        let count = if known.is_some() {
            exponent
        } else {
            self.same(Abs, &[exponent])?
        };
        let (mut product, mut square) = (None, x);
        for bit in 0..known.map_or(32, |known| u64::BITS - known.unsigned_abs().leading_zeros()) {
            square = if bit == 0 {
                x
            } else {
                self.op(FMul, square, square)
            };
            let factor = match known {
                Some(known) if known.unsigned_abs() >> bit & 1 == 0 => continue,
                Some(_) => square,
                None => {
                    let masked = self.builder.binary_int(And, count, 1 << bit);
                    let is_set = self.builder.icmp_int(IntPredicate::Ne, masked, 0);
                    self.builder.select(is_set, square, one)
                }
            };
            product = Some(product.map_or(factor, |product| self.op(FMul, product, factor)));
        }
        let product = product.unwrap_or(one);
        if known >= Some(0) {
            return Ok(product);
        }
        let (inverse, is_negative) = (
            self.op(FDiv, one, product),
            self.builder.icmp_int(IntPredicate::Slt, exponent, 0),
        );
        Ok(self.builder.select(is_negative, inverse, product))
    }

    /// The power is built from its bits, in three factors that are each in range.
    fn times_power_of_two(&mut self, x: Value, exponent: Value) -> Result<Value> {
        let ty = self.builder.type_of(x);
        let (wide, bias, shift) = if ty == TypeId::DOUBLE {
            (ty, 1023_u32, 20)
        } else {
            (TypeId::FLOAT, 127, 23)
        };
        let bounds = [
            self.builder.i32((bias - 1).wrapping_neg()),
            self.builder.i32(bias),
        ];
        let mut left = self.clamped_exponent(exponent)?;
        let mut factors = Values::new();
        for _ in 0..3 {
            let step = self.same(SClamp, &[left, bounds[0], bounds[1]])?;
            let biased = self.builder.binary_int(Add, step, bias.into());
            let words = [
                self.builder.i32(0),
                self.builder.binary_int(Shl, biased, shift),
            ];
            let factor = match wide {
                TypeId::DOUBLE => self.scalar(AsDouble, wide, &words)?,
                _ => self.builder.cast(CastOp::Bitcast, words[1], wide),
            };
            factors.push(factor);
            left = self.op(Sub, left, step);
        }
        // The longest step comes last, so that a subnormal result is rounded only once.
        let mut product = self.builder.cast(CastOp::FpExt, x, wide);
        for factor in factors.into_iter().rev() {
            product = self.op(FMul, product, factor);
        }
        Ok(self.builder.cast(CastOp::FpTrunc, product, ty))
    }

    /// The nearest `i32`. Every exponent beyond that gives the same power of two.
    fn clamped_exponent(&mut self, mut exponent: Value) -> Result<Value> {
        let ty = self.builder.type_of(exponent);
        if self.builder.module.types.int_bits(ty) > Some(32) {
            let lowest = self.builder.int(ty, i64::from(i32::MIN) as u64);
            let highest = self.builder.int(ty, i32::MAX as u64);
            exponent = self.same(SClamp, &[exponent, lowest, highest])?;
        }
        Ok(self.builder.resize(exponent, TypeId::I32, true))
    }

    /// `frexp`: a fraction from a half up to one, and its power of two.
    pub fn fraction_and_exponent(&mut self, x: Value, int: TypeId) -> Result<(Value, Value)> {
        let ty = self.builder.type_of(x);
        let wide = if ty == TypeId::HALF {
            TypeId::FLOAT
        } else {
            ty
        };
        let widened = self.builder.cast(CastOp::FpExt, x, wide);
        let (normal, boost) = self.normalized(widened)?;
        let (bits, width, fraction_bits) = self.float_bits(normal);
        let highest = low_bits(width - 1 - fraction_bits);
        let shifted = self.builder.binary_int(LShr, bits, fraction_bits.into());
        let field = self.builder.binary_int(And, shifted, highest);
        let (above_zero, exponent) = (
            self.builder.binary_int(Sub, field, 1),
            self.builder.binary_int(Sub, field, highest / 2 - 1),
        );
        let is_normal = self
            .builder
            .icmp_int(IntPredicate::Ult, above_zero, highest - 1);
        let cleared = self
            .builder
            .binary_int(And, bits, !(highest << fraction_bits));
        let halved = self
            .builder
            .binary_int(Or, cleared, (highest / 2 - 1) << fraction_bits);
        let fraction = self.builder.cast(CastOp::Bitcast, halved, wide);
        let fraction = self.builder.cast(CastOp::FpTrunc, fraction, ty);
        let exponent = self.builder.resize(exponent, TypeId::I32, true);
        let exponent = self.op(Sub, exponent, boost);
        let exponent = self.builder.resize(exponent, int, true);
        let zero = self.builder.zero(int);
        Ok((
            self.builder.select(is_normal, fraction, x),
            self.builder.select(is_normal, exponent, zero),
        ))
    }

    /// A float or double that is not subnormal, and the `i32` power of two by which `x` was scaled
    /// to make it.
    fn normalized(&mut self, x: Value) -> Result<(Value, Value)> {
        const BOOST: u32 = 60;
        let ty = self.builder.type_of(x);
        let least_normal = if ty == TypeId::DOUBLE {
            f64::MIN_POSITIVE
        } else {
            f32::MIN_POSITIVE.into()
        };
        let size = self.same(FAbs, &[x])?;
        let is_subnormal = self.compare(Olt, size, least_normal);
        let boosted = self.scaled(x, (1_u64 << BOOST) as f64);
        let [boost, none] = [BOOST, 0].map(|power| self.builder.i32(power));
        Ok((
            self.builder.select(is_subnormal, boosted, x),
            self.builder.select(is_subnormal, boost, none),
        ))
    }

    /// As an integer, with its width and that of its fraction.
    fn float_bits(&mut self, x: Value) -> (Value, u32, u32) {
        let (int, width, fraction) = match self.builder.type_of(x) {
            TypeId::HALF => (TypeId::I16, 16, 10),
            TypeId::FLOAT => (TypeId::I32, 32, 23),
            _ => (TypeId::I64, 64, 52),
        };
        (self.builder.cast(CastOp::Bitcast, x, int), width, fraction)
    }

    fn saturating_conversion(&mut self, x: Value, result: TypeId, is_signed: bool) -> Value {
        let bits = self.builder.module.types.int_bits(result).unwrap_or(32) - u32::from(is_signed);
        let x = if self.builder.type_of(x) == TypeId::HALF {
            self.builder.cast(CastOp::FpExt, x, TypeId::FLOAT)
        } else {
            x
        };
        let limit = (1_u128 << bits) as f64;
        let (floor, lowest) = if is_signed {
            (-limit, !low_bits(bits))
        } else {
            (0.0, 0)
        };
        let mut value = self.builder.cast(
            if is_signed {
                CastOp::FpToSi
            } else {
                CastOp::FpToUi
            },
            x,
            result,
        );
        for (predicate, bound, instead) in [
            (Oge, limit, low_bits(bits)),
            (Ole, floor, lowest),
            (Uno, 0.0, 0),
        ] {
            let (is_outside, instead) = (
                self.compare(predicate, x, bound),
                self.builder.int(result, instead),
            );
            value = self.builder.select(is_outside, instead, value);
        }
        value
    }

    /// Each class is a range of the number's bits.
    fn is_in_class(&mut self, x: Value, classes: Value) -> Result<Value> {
        const NAN: u64 = 0b11;
        const INFINITE: u64 = 0b10_0000_0100;
        let classes = match self.builder.module.as_int(classes) {
            Some(NAN) => return self.scalar(IsNan, TypeId::I1, &[x]),
            Some(INFINITE) => return self.scalar(IsInf, TypeId::I1, &[x]),
            Some(classes) => classes,
            None => return self.refuse(IsFpClass, "classes that are not a constant"),
        };
        let (bits, width, fraction) = self.float_bits(x);
        let (sign, normal) = (1 << (width - 1), 1 << fraction);
        let (infinity, quiet) = (sign - normal, sign - normal / 2);
        // In the order of the bits: where each class starts, and its flag for a positive and for a
        // negative number.
        let rows = [
            (0, 6, 5),
            (1, 7, 4),
            (normal, 8, 3),
            (infinity, 9, 2),
            (infinity + 1, 0, 0),
            (quiet, 1, 1),
        ];
        let starts = rows
            .map(|row| (row.0, row.1))
            .into_iter()
            .chain(rows.map(|row| (sign | row.0, row.2)));
        let (mut result, mut was_in) = (self.builder.zero(TypeId::I1), false);
        for (start, flag) in starts {
            if std::mem::replace(&mut was_in, classes >> flag & 1 != 0) != was_in {
                let is_past = self.builder.icmp_int(IntPredicate::Uge, bits, start);
                result = self.op(Xor, result, is_past);
            }
        }
        Ok(result)
    }
}

//! Conversions to and from wide integers.

use dxil::analysis::bits::{Piece, read_bits};
use dxil::analysis::intrinsics::Intrinsic;
use ir::BinaryOp::{FMul, FSub, Or, Sub};
use ir::{CastOp, Flags, FloatPredicate, IntPredicate, Op, TypeId, Value, Values};
use smallvec::smallvec;
use source::Result;

use super::splitter::{LIMB_BITS, Splitter, limb_count, wide_bits};

/// Two to a power from -1022 on, which is infinite past the range of a double.
fn power_of_two(exponent: i32) -> f64 {
    let biased = exponent.min(f64::MAX_EXP) + (f64::MAX_EXP - 1);
    f64::from_bits((biased as u64) << (f64::MANTISSA_DIGITS - 1))
}

impl Splitter<'_, '_> {
    /// A cast of one lane, from its parts to those of the result.
    pub fn cast(
        &mut self,
        op: CastOp,
        from: TypeId,
        to: TypeId,
        parts: &[Value],
    ) -> Result<Values> {
        // Each step below is exact, and must stay as it is.
        self.builder.fast_math = Flags::empty();
        Ok(match op {
            CastOp::Trunc | CastOp::ZExt | CastOp::SExt => {
                self.resize(parts, from, to, op == CastOp::SExt)
            }
            CastOp::UiToFp => smallvec![self.unsigned_to_float(parts, to)],
            CastOp::SiToFp => {
                let (is_negative, magnitude) = self.sign_and_magnitude(parts, self.bits(from));
                let magnitude = self.unsigned_to_float(&magnitude, to);
                let negated = self.builder.emit(Op::FNeg, to, &[magnitude]);
                smallvec![self.builder.select(is_negative, negated, magnitude)]
            }
            CastOp::FpToUi | CastOp::FpToSi => self.float_to_integer(parts[0], self.bits(to)),
            _ => return self.refuse("be an address"),
        })
    }

    fn bits(&self, ty: TypeId) -> u32 {
        self.types().scalar_bits(ty).unwrap_or(LIMB_BITS)
    }

    /// Truncates or extends. Either type may be one that DXIL has, whose only part is the integer
    /// itself.
    pub fn resize(&mut self, parts: &[Value], from: TypeId, to: TypeId, is_signed: bool) -> Values {
        let mut limbs = Values::from_slice(parts);
        if wide_bits(self.types(), from).is_none() {
            let whole = Piece {
                start: 0,
                value: parts[0],
            };
            limbs = self.read_limbs(&[whole], 0, self.bits(from));
        }
        if self.bits(to) > self.bits(from) {
            let count = limb_count(self.bits(to));
            limbs = self.extend(&limbs, self.bits(from), count, is_signed);
        }
        if wide_bits(self.types(), to).is_some() {
            return self.wrap(&limbs, self.bits(to));
        }
        let pieces = self.limb_pieces(&limbs, 0, limbs.len() as u32 * LIMB_BITS);
        smallvec![read_bits(self.builder, &pieces, 0, to)]
    }

    /// The limbs of an integer of `bits` bits that lies index bit `start`.
    fn limb_pieces(&mut self, limbs: &[Value], start: u64, bits: u32) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (offset, &limb) in (0..bits).step_by(LIMB_BITS as usize).zip(limbs) {
            let ty = self.builder.module.types.int(LIMB_BITS.min(bits - offset));
            pieces.push(Piece {
                start: start + u64::from(offset),
                value: self.builder.resize(limb, ty, false),
            });
        }
        pieces
    }

    /// The limbs of the `bits` bits from `start` on.
    fn read_limbs(&mut self, pieces: &[Piece], start: u64, bits: u32) -> Values {
        let mut limbs = Values::new();
        for offset in (0..bits).step_by(LIMB_BITS as usize) {
            let start = start + u64::from(offset);
            limbs.push(read_bits(self.builder, pieces, start, TypeId::I32));
        }
        self.wrap(&limbs, bits)
    }

    pub fn bitcast(&mut self, value: Value, ty: TypeId) -> Result<Values> {
        self.check_size(ty)?;
        let from = self.lane_type(value);
        let mut pieces = Vec::new();
        for (lane, parts) in (0..).zip(self.lanes_of(value)?) {
            let start = lane * u64::from(self.bits(from));
            match wide_bits(self.types(), from) {
                Some(bits) => pieces.extend(self.limb_pieces(&parts, start, bits)),
                None => pieces.push(Piece {
                    start,
                    value: parts[0],
                }),
            }
        }
        let to = self.builder.module.types.scalar(ty);
        let mut parts = Values::new();
        for lane in 0..self.builder.module.types.member_count(ty).unwrap_or(1) {
            let start = lane * u64::from(self.bits(to));
            match wide_bits(self.types(), to) {
                Some(bits) => parts.extend(self.read_limbs(&pieces, start, bits)),
                None => parts.push(read_bits(self.builder, &pieces, start, to)),
            }
        }
        Ok(self.join_lanes(ty, parts))
    }

    /// Converts the 64 bits from the highest set one down, and scales the result.
    fn unsigned_to_float(&mut self, limbs: &[Value], ty: TypeId) -> Value {
        let zeros = self.count_zeros(Intrinsic::Ctlz, limbs.iter().copied());
        let normalized = self.shift_left(limbs, zeros);
        let (below, top) = normalized.split_at(limbs.len() - 2);

        // The bits below matter only for breaking a tie, so one bit stands for them all.
        let rest = below[1..]
            .iter()
            .fold(below[0], |rest, &limb| self.builder.binary(Or, rest, limb));
        let has_rest = self.builder.icmp_int(IntPredicate::Ne, rest, 0);
        let sticky = self.builder.resize(has_rest, TypeId::I32, false);
        let top = [self.builder.binary(Or, top[0], sticky), top[1]];
        let pieces = self.limb_pieces(&top, 0, 64);
        let top = read_bits(self.builder, &pieces, 0, TypeId::I64);

        // A float holds every integer in the range of a half.
        let working = if ty == TypeId::HALF {
            TypeId::FLOAT
        } else {
            ty
        };
        let rounded = self.builder.cast(CastOp::UiToFp, top, working);
        let bits_below = self.builder.i32(below.len() as u32 * LIMB_BITS);
        let exponent = self.builder.binary(Sub, bits_below, zeros);
        let scaled = self.call(Intrinsic::Ldexp, &[rounded, exponent]);
        self.builder.cast(CastOp::FpTrunc, scaled, ty)
    }

    fn at_least_float(&mut self, value: Value) -> Value {
        match self.builder.type_of(value) {
            TypeId::HALF => self.builder.cast(CastOp::FpExt, value, TypeId::FLOAT),
            _ => value,
        }
    }

    /// Converts a float by taking the limbs from its magnitude, the highest first.
    fn float_to_integer(&mut self, value: Value, bits: u32) -> Values {
        let value = self.at_least_float(value);
        let ty = self.builder.type_of(value);
        let range_bits = if ty == TypeId::FLOAT {
            f32::MAX_EXP
        } else {
            f64::MAX_EXP
        };
        let mut rest = self.call(Intrinsic::FAbs, &[value]);
        let mut limbs = self.zero_extend(&[], limb_count(bits));
        for index in (0..limb_count(bits.min(range_bits as u32))).rev() {
            let exponent = index as i32 * LIMB_BITS as i32;
            let [down, up] = [-exponent, exponent]
                .map(|exponent| self.builder.float(ty, power_of_two(exponent)));
            let lowered = self.builder.binary(FMul, rest, down);
            limbs[index] = self.builder.cast(CastOp::FpToUi, lowered, TypeId::I32);
            let taken = self.builder.cast(CastOp::UiToFp, limbs[index], ty);
            let taken = self.builder.binary(FMul, taken, up);
            rest = self.builder.binary(FSub, rest, taken);
        }
        let zero = self.builder.zero(ty);
        let is_negative = self.builder.fcmp(FloatPredicate::Olt, value, zero);
        let signed = self.negate_if(is_negative, &limbs);
        self.wrap(&signed, bits)
    }

    /// Expands `llvm.fptosi.sat` or `llvm.fptoui.sat`.
    pub fn saturating_conversion(&mut self, value: Value, to: TypeId, is_signed: bool) -> Values {
        let value = self.at_least_float(value);
        let bits = self.bits(to);
        let ceiling = power_of_two((bits - u32::from(is_signed)) as i32);
        let floor = if is_signed { -ceiling } else { 0.0 };
        let exceptions = [
            (FloatPredicate::Oge, ceiling, self.highest(bits, is_signed)),
            (FloatPredicate::Ole, floor, self.lowest(bits, is_signed)),
            (FloatPredicate::Uno, 0.0, self.lowest(bits, false)),
        ];
        let mut limbs = self.float_to_integer(value, bits);
        for (predicate, bound, instead) in exceptions {
            let bound = self.builder.float(self.builder.type_of(value), bound);
            let is_outside = self.builder.fcmp(predicate, value, bound);
            limbs = self.select(is_outside, &instead, &limbs);
        }
        limbs
    }
}

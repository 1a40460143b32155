//! Rounding of floats to whole numbers, where no operation does it.

use dxil::analysis::intrinsics::Intrinsic::{self, Ceil, FAbs, Floor, Trunc};
use ir::BinaryOp::{FAdd, FSub};
use ir::FloatPredicate::{Oge, Ogt, Ole, Olt, Uno};
use ir::{CastOp, TypeId, Value, low_bits};
use source::Result;

use super::expander::Expander;

/// Two to the power of 52. A double from here on has no bits left for a fraction.
const FIRST_WITHOUT_FRACTION: f64 = (1_u64 << 52) as f64;

impl Expander<'_, '_> {
    /// C's `round`, whose ties go away from zero.
    pub fn round_half_away(&mut self, x: Value) -> Result<Value> {
        let magnitude = self.call(FAbs, &[x])?;
        let whole = self.call(Floor, &[magnitude])?;
        let fraction = self.binary(FSub, magnitude, whole);
        let rounds_up = self.compare(Oge, fraction, 0.5);
        let rounded = self.add_if(rounds_up, whole, 1.0);
        self.with_sign(rounded, x)
    }

    /// Rounds a double to the nearest even number by adding 2^52, which leaves no room for a
    /// fraction. A directed rounding then steps back if that went the wrong way.
    pub fn round_double(&mut self, intrinsic: Intrinsic, x: Value) -> Result<Value> {
        let magnitude = self.call(FAbs, &[x])?;
        let limit = self.builder.float(TypeId::DOUBLE, FIRST_WITHOUT_FRACTION);
        let sum = self.binary(FAdd, magnitude, limit);
        let has_fraction = self.builder.fcmp(Olt, magnitude, limit);
        let mut whole = self.binary(FSub, sum, limit);
        let correction = match intrinsic {
            Floor => Some((x, Ogt, -1.0)),
            Ceil => Some((x, Olt, 1.0)),
            Trunc => Some((magnitude, Ogt, -1.0)),
            _ => None,
        };
        if let Some((exact, wrong_side, step)) = correction {
            whole = self.with_sign(whole, exact)?;
            let is_wrong = self.builder.fcmp(wrong_side, whole, exact);
            whole = self.add_if(is_wrong, whole, step);
        }
        let signed = self.with_sign(whole, x)?;
        Ok(self.builder.select(has_fraction, signed, x))
    }

    fn add_if(&mut self, condition: Value, x: Value, step: f64) -> Value {
        let step = self.choose(condition, self.builder.type_of(x), step, 0.0);
        self.binary(FAdd, x, step)
    }

    /// Expands `llvm.fptosi.sat` or `llvm.fptoui.sat`.
    pub fn saturating_conversion(&mut self, x: Value, result: TypeId, is_signed: bool) -> Value {
        let value_bits = self.types().int_bits(result).unwrap_or(32) - u32::from(is_signed);
        let x = self.at_least_float(x);
        let ceiling = (1_u128 << value_bits) as f64;
        let highest = low_bits(value_bits);
        let (op, floor, lowest) = if is_signed {
            (CastOp::FpToSi, -ceiling, !highest)
        } else {
            (CastOp::FpToUi, 0.0, 0)
        };
        let mut value = self.builder.cast(op, x, result);
        let exceptions = [(Oge, ceiling, highest), (Ole, floor, lowest), (Uno, 0.0, 0)];
        for (predicate, bound, instead) in exceptions {
            let is_outside = self.compare(predicate, x, bound);
            let instead = self.builder.int(result, instead);
            value = self.builder.select(is_outside, instead, value);
        }
        value
    }
}

//! Instructions and intrinsics on wide integers, lane by lane.

use dxil::analysis::intrinsics::Intrinsic;
use ir::BinaryOp::{AShr, Add, LShr, Mul, Or, SDiv, SRem, Shl, Sub, UDiv, URem, Xor};
use ir::IntPredicate::{Ne, Sgt, Slt, Ugt, Ult};
use ir::{BinaryOp, IntPredicate, Op, TypeId, Value, Values};
use source::Result;

use super::limbs::spare_bits;
use super::splitter::{LIMB_BITS, Splitter, limb_count, wide_bits};

/// The low bits of a result, and whether the rest was needed.
struct Checked {
    wrapped: Values,
    overflows: Value,
}

/// The operation of a saturating or overflow intrinsic, and whether it is signed.
fn checked_operation(intrinsic: Intrinsic) -> Option<(BinaryOp, bool)> {
    Some(match intrinsic {
        Intrinsic::SAddSat | Intrinsic::SAddOverflow => (Add, true),
        Intrinsic::UAddSat | Intrinsic::UAddOverflow => (Add, false),
        Intrinsic::SSubSat | Intrinsic::SSubOverflow => (Sub, true),
        Intrinsic::USubSat | Intrinsic::USubOverflow => (Sub, false),
        Intrinsic::SMulOverflow => (Mul, true),
        Intrinsic::UMulOverflow => (Mul, false),
        Intrinsic::SShlSat => (Shl, true),
        Intrinsic::UShlSat => (Shl, false),
        _ => return None,
    })
}

impl Splitter<'_, '_> {
    /// The parts of the result of an instruction that treats each lane alike.
    pub fn elementwise(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Result<Values> {
        self.check_size(ty)?;
        let intrinsic = op.callee().and_then(|callee| self.intrinsics[callee]);
        if op.callee().is_some() && intrinsic.is_none() {
            return self.refuse("pass to or from a function that is linked");
        }
        let Some(&first) = operands.first() else {
            return self.refuse("be the result of this intrinsic");
        };
        let from = self.lane_type(first);
        let to = self.types().scalar(ty);
        let bits = self.types().int_bits(from).unwrap_or(0);
        let operand_lanes = operands
            .iter()
            .map(|&operand| self.lanes_of(operand))
            .collect::<Result<Vec<_>>>()?;
        // The result of an overflow intrinsic is a struct, whose second field is the flag.
        let flag_type = self.types().fields(ty).get(1).copied();

        let mut parts = Values::new();
        let mut flags = Values::new();
        for lane in 0..operand_lanes[0].len() {
            // A scalar operand serves every lane.
            let args: Vec<&[Value]> = operand_lanes
                .iter()
                .map(|lanes| &lanes[lane % lanes.len()][..])
                .collect();
            if flag_type.is_some()
                && let Some((op, is_signed)) = intrinsic.and_then(checked_operation)
            {
                let result = self.checked(op, is_signed, bits, args[0], args[1])?;
                parts.extend(result.wrapped);
                flags.push(result.overflows);
            } else if let Some(intrinsic) = intrinsic {
                parts.extend(self.intrinsic(intrinsic, from, to, &args)?);
            } else {
                match op {
                    Op::Binary(op) => parts.extend(self.binary(op, bits, args[0], args[1])?),
                    Op::ICmp(predicate) => {
                        parts.push(self.compare(predicate, bits, args[0], args[1]))
                    }
                    Op::Cast(op) => parts.extend(self.cast(op, from, to, args[0])?),
                    _ => return self.refuse(&format!("be used in `{}`", op.text())),
                }
            }
            self.builder.check_growth()?;
        }
        if let Some(flag_type) = flag_type {
            parts.push(self.builder.compose(flag_type, &flags));
        }
        Ok(self.join_lanes(ty, parts))
    }

    fn binary(
        &mut self,
        op: BinaryOp,
        bits: u32,
        left: &[Value],
        right: &[Value],
    ) -> Result<Values> {
        let result = match op {
            Add => self.add(left, right).limbs,
            Sub => self.subtract(left, right).limbs,
            Mul => self.multiply(left, right),
            Shl => self.shift_left(left, right[0]),
            LShr => {
                let zero = self.builder.i32(0);
                return Ok(self.shift_right(left, right[0], zero));
            }
            AShr => {
                let signed = self.sign_extend(left, bits, left.len());
                let sign = self.sign_limb(&signed);
                self.shift_right(&signed, right[0], sign)
            }
            UDiv | URem => {
                let Some(division) = self.divide(left, right) else {
                    return self.refuse("be divided here");
                };
                if op == UDiv {
                    division.quotient
                } else {
                    division.remainder
                }
            }
            SDiv | SRem => {
                let (left_is_negative, left) = self.sign_and_magnitude(left, bits);
                let (right_is_negative, right) = self.sign_and_magnitude(right, bits);
                let unsigned_op = if op == SDiv { UDiv } else { URem };
                let magnitude = self.binary(unsigned_op, bits, &left, &right)?;
                let signs_differ = self
                    .builder
                    .binary(Xor, left_is_negative, right_is_negative);
                match op {
                    SDiv => self.negate_if(signs_differ, &magnitude),
                    _ => self.negate_if(left_is_negative, &magnitude),
                }
            }
            _ => return Ok(self.bitwise(op, left, right)),
        };
        Ok(self.wrap(&result, bits))
    }

    /// Whether an integer is negative, and its absolute value.
    pub fn sign_and_magnitude(&mut self, limbs: &[Value], bits: u32) -> (Value, Values) {
        let signed = self.sign_extend(limbs, bits, limbs.len());
        let is_negative = self.is_negative(&signed);
        (is_negative, self.negate_if(is_negative, &signed))
    }

    fn compare(
        &mut self,
        predicate: IntPredicate,
        bits: u32,
        left: &[Value],
        right: &[Value],
    ) -> Value {
        let left = self.extend(left, bits, left.len(), predicate.is_signed());
        let right = self.extend(right, bits, right.len(), predicate.is_signed());
        self.compare_limbs(predicate, &left, &right)
    }

    pub fn extend(&mut self, limbs: &[Value], bits: u32, count: usize, is_signed: bool) -> Values {
        if is_signed {
            self.sign_extend(limbs, bits, count)
        } else {
            self.zero_extend(limbs, count)
        }
    }

    /// Computes with enough limbs for any result, and sees whether wrapping changes it.
    fn checked(
        &mut self,
        op: BinaryOp,
        is_signed: bool,
        bits: u32,
        left: &[Value],
        right: &[Value],
    ) -> Result<Checked> {
        let count = match op {
            Add | Sub => limb_count(bits + 1),
            _ => limb_count(2 * bits),
        };
        let left = self.extend(left, bits, count, is_signed);
        let right = self.extend(right, bits, count, is_signed);
        let exact = self.binary(op, count as u32 * LIMB_BITS, &left, &right)?;
        let wrapped = self.wrap(&exact, bits);
        let extended = self.extend(&wrapped, bits, count, is_signed);
        let overflows = self.compare_limbs(Ne, &exact, &extended);
        Ok(Checked { wrapped, overflows })
    }

    /// The highest integer of a width, signed or not.
    pub fn highest(&mut self, bits: u32, is_signed: bool) -> Values {
        let ones = vec![self.builder.i32(u32::MAX); limb_count(bits)];
        let highest = self.wrap(&ones, bits - u32::from(is_signed));
        self.zero_extend(&highest, ones.len())
    }

    /// The lowest integer of a width, signed or not.
    pub fn lowest(&mut self, bits: u32, is_signed: bool) -> Values {
        let highest = self.highest(bits, is_signed);
        let complement = self.complement(&highest);
        self.wrap(&complement, bits)
    }

    fn saturating(
        &mut self,
        op: BinaryOp,
        is_signed: bool,
        bits: u32,
        args: &[&[Value]],
    ) -> Result<Values> {
        let result = self.checked(op, is_signed, bits, args[0], args[1])?;
        // A signed result can only overflow on the side of its first operand.
        let goes_down = if is_signed {
            let signed = self.sign_extend(args[0], bits, args[0].len());
            self.is_negative(&signed)
        } else {
            self.builder.int(TypeId::I1, (op == Sub).into())
        };
        let lowest = self.lowest(bits, is_signed);
        let highest = self.highest(bits, is_signed);
        let limit = self.select(goes_down, &lowest, &highest);
        Ok(self.select(result.overflows, &limit, &result.wrapped))
    }

    /// An intrinsic on one lane, whose first argument is a `from` and whose result is a `to`.
    fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        from: TypeId,
        to: TypeId,
        args: &[&[Value]],
    ) -> Result<Values> {
        use Intrinsic::{
            Abs, BitReverse, ByteSwap, Ctlz, Ctpop, Cttz, FpToSiSat, FpToUiSat, FunnelLeft,
            FunnelRight, SCmp, SMax, SMin, UCmp, UMax, UMin,
        };
        let limbs = args[0];
        if matches!(intrinsic, FpToSiSat | FpToUiSat) {
            return Ok(self.saturating_conversion(limbs[0], to, intrinsic == FpToSiSat));
        }
        let refusal = format!("be used with `llvm.{}`", intrinsic.name());
        let Some(bits) = wide_bits(self.types(), from) else {
            return self.refuse(&refusal);
        };
        if let Some((op, is_signed)) = checked_operation(intrinsic) {
            return self.saturating(op, is_signed, bits, args);
        }
        Ok(match intrinsic {
            Abs => self.sign_and_magnitude(limbs, bits).1,
            SMax => self.first_if(Sgt, bits, limbs, args[1]),
            SMin => self.first_if(Slt, bits, limbs, args[1]),
            UMax => self.first_if(Ugt, bits, limbs, args[1]),
            UMin => self.first_if(Ult, bits, limbs, args[1]),
            SCmp | UCmp => {
                let greater = if intrinsic == SCmp { Sgt } else { Ugt };
                let is_above = self.compare(greater, bits, limbs, args[1]);
                let is_below = self.compare(greater, bits, args[1], limbs);
                let [above, below] =
                    [is_above, is_below].map(|flag| self.builder.resize(flag, TypeId::I32, false));
                let order = self.builder.binary(Sub, above, below);
                self.resize(&[order], TypeId::I32, to, true)
            }
            Ctpop => {
                let mut total = self.builder.i32(0);
                for &limb in limbs {
                    let term = self.call(Ctpop, &[limb]);
                    total = self.builder.binary(Add, total, term);
                }
                self.zero_extend(&[total], limbs.len())
            }
            Ctlz => {
                let with_spare = self.count_zeros(Ctlz, limbs.iter().copied());
                let count = self
                    .builder
                    .binary_int(Sub, with_spare, spare_bits(bits).into());
                self.zero_extend(&[count], limbs.len())
            }
            Cttz => {
                let with_spare = self.count_zeros(Cttz, limbs.iter().rev().copied());
                let width = self.builder.i32(bits);
                let count = self.call(UMin, &[with_spare, width]);
                self.zero_extend(&[count], limbs.len())
            }
            BitReverse | ByteSwap => {
                let reverse = |&limb: &Value| self.call(intrinsic, &[limb]);
                let reversed: Values = limbs.iter().rev().map(reverse).collect();
                let [spare, zero] = [spare_bits(bits), 0].map(|number| self.builder.i32(number));
                self.shift_right(&reversed, spare, zero)
            }
            FunnelLeft | FunnelRight => self.funnel_shift(intrinsic == FunnelLeft, bits, args)?,
            _ => return self.refuse(&refusal),
        })
    }

    fn first_if(
        &mut self,
        predicate: IntPredicate,
        bits: u32,
        first: &[Value],
        second: &[Value],
    ) -> Values {
        let holds = self.compare(predicate, bits, first, second);
        self.select(holds, first, second)
    }

    /// Expands `llvm.fshl` or `llvm.fshr`. The other half is shifted in two steps, since a shift by
    /// the whole width is undefined.
    fn funnel_shift(&mut self, is_left: bool, bits: u32, args: &[&[Value]]) -> Result<Values> {
        let [main, other] = if is_left {
            [args[0], args[1]]
        } else {
            [args[1], args[0]]
        };
        let [shift, opposite_shift] = if is_left { [Shl, LShr] } else { [LShr, Shl] };
        let amount = self.small_remainder(args[2], bits);
        let [one, last] = [1, bits - 1].map(|number| self.builder.i32(number));
        let rest = self.builder.binary(Sub, last, amount);
        let kept = self.binary(shift, bits, main, &[amount])?;
        let entering = self.binary(opposite_shift, bits, other, &[one])?;
        let entering = self.binary(opposite_shift, bits, &entering, &[rest])?;
        Ok(self.bitwise(Or, &kept, &entering))
    }

    /// The remainder as an `i32`, by Horner's rule. The divisor has at most 16 bits.
    fn small_remainder(&mut self, limbs: &[Value], divisor: u32) -> Value {
        let divisor = u64::from(divisor);
        let mut remainder = self.builder.i32(0);
        for &limb in limbs.iter().rev() {
            let carried = self
                .builder
                .binary_int(Mul, remainder, (1 << LIMB_BITS) % divisor);
            let term = self.builder.binary_int(URem, limb, divisor);
            let sum = self.builder.binary(Add, carried, term);
            remainder = self.builder.binary_int(URem, sum, divisor);
        }
        remainder
    }
}

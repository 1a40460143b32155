//! Elementwise intrinsics on integers.

use dxil::analysis::intrinsics::Intrinsic::{
    self, Abs, BitReverse, ByteSwap, Ctlz, Cttz, FirstBitLow, FirstBitSHigh, FirstBitUHigh,
    FunnelLeft, FunnelRight, SAddOverflow, SAddSat, SClamp, SCmp, SMax, SMin, SMulOverflow,
    SShlSat, SSubOverflow, SSubSat, Sign, UAddOverflow, UAddSat, UClamp, UCmp, UMax, UMin, UShlSat,
    USubOverflow, USubSat, WaveAllEqual, WaveMax, WaveMin,
};
use ir::BinaryOp::{AShr, Add, And, LShr, Mul, Or, SDiv, Shl, Sub, UDiv, URem, Xor};
use ir::IntPredicate::{Eq, Ne, Sgt, Slt, Ugt, Ule, Ult};
use ir::{IntPredicate, TypeId, Value, Values, low_bits};
use source::Result;

use super::expander::Expander;

impl Expander<'_, '_> {
    pub fn integer(
        &mut self,
        intrinsic: Intrinsic,
        result: TypeId,
        args: &[Value],
    ) -> Result<Value> {
        let x = args[0];
        let y = args.get(1).copied().unwrap_or(x);
        let ty = self.builder.type_of(x);
        let bits = self.bits(x);
        let width = u64::from(bits);
        Ok(match intrinsic {
            Abs => {
                let zero = self.builder.zero(ty);
                let negated = self.binary(Sub, zero, x);
                self.call(SMax, &[x, negated])?
            }
            SClamp => {
                let raised = self.call(SMax, &[x, y])?;
                self.call(SMin, &[raised, args[2]])?
            }
            UClamp => {
                let raised = self.call(UMax, &[x, y])?;
                self.call(UMin, &[raised, args[2]])?
            }
            Sign => {
                let zero = self.builder.zero(ty);
                self.three_way(Sgt, x, zero, result)
            }
            SCmp => self.three_way(Sgt, x, y, result),
            UCmp => self.three_way(Ugt, x, y, result),
            Ctlz => self.count_zeros(FirstBitUHigh, x, y)?,
            Cttz => self.count_zeros(FirstBitLow, x, y)?,
            ByteSwap => {
                let mut swapped = self.builder.zero(ty);
                for low in (0..width / 8).map(|byte| byte * 8) {
                    let lowered = self.builder.binary_int(LShr, x, low);
                    let byte = self.builder.binary_int(And, lowered, 0xff);
                    let raised = self.builder.binary_int(Shl, byte, width - 8 - low);
                    swapped = self.binary(Or, swapped, raised);
                }
                swapped
            }
            FunnelLeft | FunnelRight => self.funnel_shift(intrinsic == FunnelLeft, x, y, args[2]),
            SAddSat | UAddSat | SSubSat | USubSat | SShlSat | UShlSat => {
                let (wrapped, overflows) = self.with_overflow(intrinsic, x, y);
                let limit = match intrinsic {
                    UAddSat | UShlSat => self.builder.int(ty, u64::MAX),
                    USubSat => self.builder.zero(ty),
                    // It can only overflow away from zero, on the side of the first operand.
                    _ => {
                        let sign = self.builder.binary_int(AShr, x, width - 1);
                        self.builder.binary_int(Xor, sign, low_bits(bits - 1))
                    }
                };
                self.builder.select(overflows, limit, wrapped)
            }
            _ if intrinsic.dx_op().is_some() && bits != 32 && bits != 64 => {
                self.widened(intrinsic, result, args)?
            }
            _ => return self.refuse(intrinsic, "this type"),
        })
    }

    fn bits(&self, value: Value) -> u32 {
        let ty = self.builder.type_of(value);
        self.types().int_bits(ty).unwrap_or(32)
    }

    /// Expands `ctlz` or `cttz` with the intrinsic that finds the first set bit from that end.
    fn count_zeros(&mut self, find: Intrinsic, x: Value, zero_is_poison: Value) -> Result<Value> {
        let mut count = self.call_as(find, TypeId::I32, &[x])?;
        if self.builder.module.is_zero(zero_is_poison) {
            // Without a set bit the operation gives -1, the highest unsigned number.
            let width = self.builder.i32(self.bits(x));
            count = self.call(UMin, &[count, width])?;
        }
        Ok(self.builder.resize(count, self.builder.type_of(x), false))
    }

    /// Gives 1, 0 or -1, as `x` is greater than `y`, equal to it or less.
    fn three_way(&mut self, greater: IntPredicate, x: Value, y: Value, result: TypeId) -> Value {
        let above = self.builder.icmp(greater, x, y);
        let below = self.builder.icmp(greater, y, x);
        self.difference(above, below, result)
    }

    /// `plus - minus`, of two booleans.
    pub fn difference(&mut self, plus: Value, minus: Value, result: TypeId) -> Value {
        let [plus, minus] = [plus, minus].map(|flag| self.builder.resize(flag, result, false));
        self.binary(Sub, plus, minus)
    }

    /// Expands `llvm.fshl` or `llvm.fshr`: one half is shifted, and bits of the other enter it.
    fn funnel_shift(&mut self, is_left: bool, high: Value, low: Value, amount: Value) -> Value {
        let width = u64::from(self.bits(high));
        let (main, other) = if is_left { (high, low) } else { (low, high) };
        let (shift, opposite_shift) = if is_left { (Shl, LShr) } else { (LShr, Shl) };
        let constant = self
            .builder
            .module
            .as_int(amount)
            .map(|amount| amount % width);
        if width == 1 || constant == Some(0) {
            return main;
        }
        if let Some(amount) = constant {
            let kept = self.builder.binary_int(shift, main, amount);
            let entering = self
                .builder
                .binary_int(opposite_shift, other, width - amount);
            return self.binary(Or, kept, entering);
        }
        let amount = if width.is_power_of_two() {
            self.builder.binary_int(And, amount, width - 1)
        } else {
            self.builder.binary_int(URem, amount, width)
        };
        // The other half is shifted in two steps, since a shift by the whole width is undefined.
        let last = self.builder.int(self.builder.type_of(high), width - 1);
        let rest = self.binary(Sub, last, amount);
        let shifted_once = self.builder.binary_int(opposite_shift, other, 1);
        let kept = self.binary(shift, main, amount);
        let entering = self.binary(opposite_shift, shifted_once, rest);
        self.binary(Or, kept, entering)
    }

    /// The wrapped result of a saturating or overflow intrinsic, and whether it wrapped.
    pub fn with_overflow(&mut self, intrinsic: Intrinsic, x: Value, y: Value) -> (Value, Value) {
        let op = match intrinsic {
            SAddSat | UAddSat | SAddOverflow | UAddOverflow => Add,
            SSubSat | USubSat | SSubOverflow | USubOverflow => Sub,
            SShlSat | UShlSat => Shl,
            _ => Mul,
        };
        let is_signed = matches!(
            intrinsic,
            SAddSat | SSubSat | SShlSat | SAddOverflow | SSubOverflow | SMulOverflow
        );
        let wrapped = self.binary(op, x, y);
        let overflows = match (op, is_signed) {
            (Add, false) => self.builder.icmp(Ult, wrapped, x),
            (Sub, false) => self.builder.icmp(Ult, x, y),
            (Add | Sub, true) => {
                let went_down = self.builder.icmp(Slt, wrapped, x);
                let lowers = if op == Add { Slt } else { Sgt };
                let should_go_down = self.builder.icmp_int(lowers, y, 0);
                self.binary(Xor, went_down, should_go_down)
            }
            (Shl, _) => {
                let back = self.binary(if is_signed { AShr } else { LShr }, wrapped, y);
                self.builder.icmp(Ne, back, x)
            }
            _ => self.product_overflows(x, y, wrapped, is_signed),
        };
        (wrapped, overflows)
    }

    /// Whether a product has wrapped. Dividing it again shows that, with no wider type.
    fn product_overflows(&mut self, x: Value, y: Value, product: Value, is_signed: bool) -> Value {
        let ty = self.builder.type_of(x);
        let bits = self.bits(x);
        // Neither 0 nor a signed -1 is safe to divide by.
        let shifted = self.builder.binary_int(Add, x, is_signed.into());
        let is_unsafe = self.builder.icmp_int(Ule, shifted, is_signed.into());
        let one = self.builder.int(ty, 1);
        let divisor = self.builder.select(is_unsafe, one, x);
        let divide = if is_signed && bits > 1 { SDiv } else { UDiv };
        let quotient = self.binary(divide, product, divisor);
        let differs = self.builder.icmp(Ne, quotient, y);
        let negates_lowest = if is_signed {
            self.builder.icmp_int(Eq, product, 1 << (bits - 1))
        } else {
            self.builder.zero(TypeId::I1)
        };
        self.builder.select(is_unsafe, negates_lowest, differs)
    }

    /// Calls the operation at the next width that DXIL has.
    fn widened(&mut self, intrinsic: Intrinsic, result: TypeId, args: &[Value]) -> Result<Value> {
        let ty = self.builder.type_of(args[0]);
        let bits = self.bits(args[0]);
        let (wide, spare) = if bits < 32 {
            (TypeId::I32, 32 - bits)
        } else {
            (TypeId::I64, 64 - bits)
        };
        let is_signed = matches!(intrinsic, SMax | SMin | FirstBitSHigh | WaveMin | WaveMax);
        let widen = |&arg: &Value| {
            if self.builder.type_of(arg) == ty {
                self.builder.resize(arg, wide, is_signed)
            } else {
                arg
            }
        };
        let args: Values = args.iter().map(widen).collect();
        let keeps_type = result == ty && intrinsic != WaveAllEqual;
        let mut value = self.call_as(intrinsic, if keeps_type { wide } else { result }, &args)?;
        if intrinsic == BitReverse {
            value = self.builder.binary_int(LShr, value, spare.into());
        } else if matches!(intrinsic, FirstBitUHigh | FirstBitSHigh) {
            // They count from the top, and give -1 for none.
            let counted = self.builder.binary_int(Sub, value, spare.into());
            let none = self.builder.i32(u32::MAX);
            value = self.call(SMax, &[counted, none])?;
        }
        Ok(self.builder.resize(value, result, false))
    }
}

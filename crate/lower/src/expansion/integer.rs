//! Elementwise intrinsics on integers.

use super::Expander;
use dxil::analysis::intrinsics::Intrinsic::{self, *};
use ir::BinaryOp::*;
use ir::IntPredicate::*;
use ir::{IntPredicate, TypeId, Value, Values, low_bits};
use source::Result;

impl Expander<'_, '_> {
    pub fn integer(
        &mut self,
        intrinsic: Intrinsic,
        result: TypeId,
        args: &[Value],
    ) -> Result<Value> {
        let (x, y, ty) = (
            args[0],
            args[args.len().min(2) - 1],
            self.builder.type_of(args[0]),
        );
        let bits = self.bits(x);
        let width = u64::from(bits);
        Ok(match intrinsic {
            Abs => {
                let zero = self.builder.zero(ty);
                let negated = self.op(Sub, zero, x);
                self.same(SMax, &[x, negated])?
            }
            SClamp | UClamp => {
                let (max, min) = if intrinsic == SClamp {
                    (SMax, SMin)
                } else {
                    (UMax, UMin)
                };
                let raised = self.same(max, &[x, y])?;
                self.same(min, &[raised, args[2]])?
            }
            Sign => {
                let zero = self.builder.zero(ty);
                self.three_way(Sgt, x, zero, result)
            }
            SCmp => self.three_way(Sgt, x, y, result),
            UCmp => self.three_way(Ugt, x, y, result),
            Ctlz | Cttz => {
                // Without a set bit the operation gives -1, the highest unsigned number.
                let found = self.scalar(
                    if intrinsic == Ctlz {
                        FirstBitUHigh
                    } else {
                        FirstBitLow
                    },
                    TypeId::I32,
                    &[x],
                )?;
                let all = self.builder.i32(bits);
                let count = if self.builder.module.is_zero(y) {
                    self.same(UMin, &[found, all])?
                } else {
                    found
                };
                self.builder.resize(count, ty, false)
            }
            ByteSwap => {
                let mut swapped = self.builder.zero(ty);
                for low in (0..width / 8).map(|byte| byte * 8) {
                    let lowered = self.builder.binary_int(LShr, x, low);
                    let byte = self.builder.binary_int(And, lowered, 0xff);
                    let raised = self.builder.binary_int(Shl, byte, width - 8 - low);
                    swapped = self.op(Or, swapped, raised);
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
        self.builder
            .module
            .types
            .int_bits(self.builder.type_of(value))
            .unwrap_or(32)
    }

    /// 1, 0 or -1.
    fn three_way(&mut self, greater: IntPredicate, x: Value, y: Value, result: TypeId) -> Value {
        let (above, below) = (
            self.builder.icmp(greater, x, y),
            self.builder.icmp(greater, y, x),
        );
        self.difference(above, below, result)
    }

    /// `plus - minus`, of two booleans.
    pub fn difference(&mut self, plus: Value, minus: Value, result: TypeId) -> Value {
        let [plus, minus] = [plus, minus].map(|flag| self.builder.resize(flag, result, false));
        self.op(Sub, plus, minus)
    }

    /// The other half is shifted in two steps, since a shift by the whole width is undefined.
    fn funnel_shift(&mut self, is_left: bool, high: Value, low: Value, amount: Value) -> Value {
        let width = u64::from(self.bits(high));
        let (main, other, along, against) = if is_left {
            (high, low, Shl, LShr)
        } else {
            (low, high, LShr, Shl)
        };
        let known = self
            .builder
            .module
            .as_int(amount)
            .map(|amount| amount % width);
        let (kept, entering) = match known {
            _ if width == 1 => return main,
            Some(0) => return main,
            Some(amount) => (
                self.builder.binary_int(along, main, amount),
                self.builder.binary_int(against, other, width - amount),
            ),
            None => {
                let (op, operand) = if width.is_power_of_two() {
                    (And, width - 1)
                } else {
                    (URem, width)
                };
                let amount = self.builder.binary_int(op, amount, operand);
                let last = self.builder.int(self.builder.type_of(high), width - 1);
                let (rest, once) = (
                    self.op(Sub, last, amount),
                    self.builder.binary_int(against, other, 1),
                );
                (self.op(along, main, amount), self.op(against, once, rest))
            }
        };
        self.op(Or, kept, entering)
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
        let wrapped = self.op(op, x, y);
        let overflows = match (op, is_signed) {
            (Add, false) => self.builder.icmp(Ult, wrapped, x),
            (Sub, false) => self.builder.icmp(Ult, x, y),
            (Add | Sub, true) => {
                let went_down = self.builder.icmp(Slt, wrapped, x);
                let should = self
                    .builder
                    .icmp_int(if op == Add { Slt } else { Sgt }, y, 0);
                self.op(Xor, went_down, should)
            }
            (Shl, _) => {
                let back = self.op(if is_signed { AShr } else { LShr }, wrapped, y);
                self.builder.icmp(Ne, back, x)
            }
            _ => self.product_overflows(x, y, wrapped, is_signed),
        };
        (wrapped, overflows)
    }

    /// Dividing again shows it, with no wider type.
    fn product_overflows(&mut self, x: Value, y: Value, product: Value, is_signed: bool) -> Value {
        let (ty, bits) = (self.builder.type_of(x), self.bits(x));
        // Neither 0 nor a signed -1 is safe to divide by.
        let shifted = self.builder.binary_int(Add, x, is_signed.into());
        let is_unsafe = self.builder.icmp_int(Ule, shifted, is_signed.into());
        let one = self.builder.int(ty, 1);
        let divisor = self.builder.select(is_unsafe, one, x);
        let back = self.op(
            if is_signed && bits > 1 { SDiv } else { UDiv },
            product,
            divisor,
        );
        let differs = self.builder.icmp(Ne, back, y);
        let negates_lowest = if is_signed {
            self.builder.icmp_int(Eq, product, 1 << (bits - 1))
        } else {
            self.builder.zero(TypeId::I1)
        };
        self.builder.select(is_unsafe, negates_lowest, differs)
    }

    /// The operation at the next width that DXIL has.
    fn widened(&mut self, intrinsic: Intrinsic, result: TypeId, args: &[Value]) -> Result<Value> {
        let (ty, bits) = (self.builder.type_of(args[0]), self.bits(args[0]));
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
        let mut value = self.scalar(intrinsic, if keeps_type { wide } else { result }, &args)?;
        if intrinsic == BitReverse {
            value = self.builder.binary_int(LShr, value, spare.into());
        } else if matches!(intrinsic, FirstBitUHigh | FirstBitSHigh) {
            // They count from the top, and give -1 for none.
            let (counted, none) = (
                self.builder.binary_int(Sub, value, spare.into()),
                self.builder.i32(u32::MAX),
            );
            value = self.same(SMax, &[counted, none])?;
        }
        Ok(self.builder.resize(value, result, false))
    }
}

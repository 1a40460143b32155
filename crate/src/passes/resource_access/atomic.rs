//! `atomicrmw` and `cmpxchg` on a resource.

use super::Access;
use crate::analysis::bits::reinterpret;
use crate::analysis::intrinsics::Intrinsic;
use crate::diagnostic::{Result, fail};
use crate::ir::*;

/// As `dx.op.atomicBinOp` numbers them.
#[derive(Clone, Copy)]
pub enum Operation {
    Add,
    And,
    Or,
    Xor,
    Min,
    Max,
    UMin,
    UMax,
    Exchange,
}

impl Access<'_, '_> {
    /// `operands` are those after the pointer.
    pub fn atomic(&mut self, op: Op, result: TypeId, operands: &[Value]) -> Result<Value> {
        let (ty, span) = (self.builder.type_of(operands[0]), self.builder.span);
        let Some(bits @ (32 | 64)) = self.builder.module.types.scalar_bits(ty) else {
            return fail("resource", span, "an atomic operation on a resource takes 32 or 64 bits");
        };
        let coordinates = if !self.kind().is_typed() {
            let offset = self.locate(self.place.offset.clone()).offset;
            Values::from_slice(&self.coordinates(&offset))
        } else if self.place.offset.as_constant() == Some(0) {
            self.builder.lanes(self.place.index)
        } else {
            return fail("resource", span, "an atomic operation on a typed resource takes a whole element");
        };
        let int = self.builder.module.types.int(bits);
        let mut value = reinterpret(self.builder, operands[0], int);
        let Op::AtomicRmw { op, .. } = op else {
            let args = [&self.three(&coordinates)[..], operands].concat();
            let old = self.call(Intrinsic::AtomicCompareExchange, ty, &args);
            let fields = [old, self.builder.icmp(IntPredicate::Eq, old, value)];
            return Ok(self.builder.compose(result, &fields));
        };
        let operation = match op {
            AtomicOp::Add | AtomicOp::Sub => Operation::Add,
            AtomicOp::And => Operation::And,
            AtomicOp::Or => Operation::Or,
            AtomicOp::Xor => Operation::Xor,
            AtomicOp::Min => Operation::Min,
            AtomicOp::Max => Operation::Max,
            AtomicOp::UMin => Operation::UMin,
            AtomicOp::UMax => Operation::UMax,
            AtomicOp::Xchg => Operation::Exchange,
            _ => {
                return fail(
                    "resource",
                    span,
                    format!("DXIL has no atomic `{}`; use a loop around `cmpxchg`", op.text()),
                );
            }
        };
        if op == AtomicOp::Sub {
            let zero = self.builder.zero(int);
            value = self.builder.binary(BinaryOp::Sub, zero, value);
        }
        let old = self.update(operation, &coordinates, value);
        Ok(reinterpret(self.builder, old, ty))
    }

    /// It gives the value from before.
    pub fn update(&mut self, operation: Operation, coordinates: &[Value], value: Value) -> Value {
        let ([x, y, z], code) = (self.three(coordinates), self.builder.i32(operation as u32));
        self.call(Intrinsic::AtomicBinOp, self.builder.type_of(value), &[code, x, y, z, value])
    }

    fn three(&mut self, coordinates: &[Value]) -> [Value; 3] {
        [0, 1, 2].map(|at| coordinates.get(at).copied().unwrap_or_else(|| self.builder.poison(TypeId::I32)))
    }
}

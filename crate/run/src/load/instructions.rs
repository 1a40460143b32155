//! The steps for each instruction that is neither a phi nor a terminator.

use super::function::Function;
use super::loader::unsupported;
use super::variables::element_offset;
use crate::arithmetic;
use crate::kernel::{LaneFunction, Types};
use crate::scalar::I64;
use crate::shader::{Access, AccessKind, Space, Step};
use crate::slot::Slot;
use ir::{InstId, IntPredicate, Op, TypeId, Value};
use source::Result;

impl Function<'_, '_> {
    /// Gives the slot of the result.
    pub fn instruction(&mut self, inst: InstId) -> Result<Slot> {
        let op = self.body[inst].op;
        let ty = self.body[inst].ty;
        let values = self.body.operands(inst);
        let width = self.width(ty)?;
        match op {
            Op::Call { callee, .. } => return self.call(inst, callee),
            Op::Gep { source } => return self.element_pointer(source, values),
            _ => {}
        }
        let [a, b, c] = self.operands(values)?;
        let kernel = match op {
            Op::Binary(op) => arithmetic::of_binary(op),
            Op::ICmp(predicate) => arithmetic::of_comparison(predicate),
            Op::FCmp(_) => arithmetic::COMPARE_FLOATS,
            Op::Cast(op) => match arithmetic::of_cast(op) {
                Some(kernel) => kernel,
                None => return Ok(a),
            },
            Op::Select => {
                let first = self.loader.shader.slots;
                for field in 0..width {
                    self.compute(
                        arithmetic::SELECT,
                        Types::both(I64),
                        [a, b + field, c + field],
                    );
                }
                return Ok(first);
            }
            Op::ExtractValue => {
                let fields = self.width(self.body.type_of(self.module, values[0]))?;
                return Ok(a + self
                    .module
                    .as_int(values[1])
                    .map_or(0, |field| field as u32 % fields));
            }
            _ => return self.access(inst, [a, b, c]),
        };
        let c = if let Op::FCmp(predicate) = op {
            self.loader.constant(predicate.number().into())
        } else {
            c
        };
        let types = Types {
            from: self.scalar_of(values[0])?,
            to: self.scalar(ty)?,
        };
        Ok(self.compute(kernel, types, [a, b, c]))
    }

    fn access(&mut self, inst: InstId, [a, b, c]: [Slot; 3]) -> Result<Slot> {
        let op = self.body[inst].op;
        let values = self.body.operands(inst);
        match op {
            Op::Alloca { allocated, .. } => {
                let Some(count) = values
                    .first()
                    .map_or(Some(1), |&count| self.module.as_int(count))
                else {
                    return unsupported(
                        "an `alloca` of a size that is not constant cannot be run".into(),
                    );
                };
                let size = self.module.types.size(allocated).saturating_mul(count);
                let address = self.loader.add_variable(Space::Thread, size)?;
                Ok(self.loader.constant(address))
            }
            Op::Load { .. } => {
                let result = self.loader.new_slots(1);
                self.push(Step::Access(Access {
                    ty: self.scalar(self.body[inst].ty)?,
                    pointer: a,
                    kind: AccessKind::Load { result },
                }));
                Ok(result)
            }
            Op::Store { .. } => {
                self.push(Step::Access(Access {
                    ty: self.scalar_of(values[0])?,
                    pointer: b,
                    kind: AccessKind::Store { value: a },
                }));
                Ok(0)
            }
            Op::AtomicRmw { op, .. } => match arithmetic::of_atomic(op) {
                Some(kernel) => self.atomic(kernel, values[1], [a, b, c]),
                None => unsupported(format!("`atomicrmw {}` is not DXIL", op.text())),
            },
            Op::CmpXchg { .. } => {
                let old = self.atomic(arithmetic::compare_exchange, values[1], [a, b, c])?;
                // The struct's second field, in the next slot.
                self.compute(
                    arithmetic::of_comparison(IntPredicate::Eq),
                    Types::both(I64),
                    [old, b, 0],
                );
                Ok(old)
            }
            Op::Fence(_) | Op::DebugRecord { .. } => Ok(0),
            _ => unsupported(format!("`{}` is not DXIL", op.text())),
        }
    }

    fn atomic(
        &mut self,
        kernel: LaneFunction,
        value: Value,
        [pointer, b, c]: [Slot; 3],
    ) -> Result<Slot> {
        let result = self.loader.new_slots(1);
        let kind = AccessKind::Atomic {
            kernel,
            operands: [b, c],
            result,
        };
        self.push(Step::Access(Access {
            ty: self.scalar_of(value)?,
            pointer,
            kind,
        }));
        Ok(result)
    }

    fn element_pointer(&mut self, source: TypeId, values: &[Value]) -> Result<Slot> {
        let (offset, terms) = element_offset(self.module, source, &values[1..]);
        let mut pointer = self.slot(values[0])?;
        if offset != 0 {
            let operands = [
                self.loader.constant(offset),
                self.loader.constant(1),
                pointer,
            ];
            pointer = self.compute(arithmetic::ADVANCE_POINTER, Types::both(I64), operands);
        }
        for (index, stride) in terms {
            let operands = [self.slot(index)?, self.loader.constant(stride), pointer];
            pointer = self.compute(
                arithmetic::ADVANCE_POINTER,
                Types::both(self.scalar_of(index)?),
                operands,
            );
        }
        Ok(pointer)
    }
}

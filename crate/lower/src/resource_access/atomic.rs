//! Atomic operations on a resource, and the loads and stores that become such operations.

use super::Access;
use dxil::analysis::bits::reinterpret;
use dxil::analysis::intrinsics::Intrinsic;
use ir::*;
use source::{Code, Diagnostic, Result, fail};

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
        let ty = self.builder.type_of(operands[0]);
        let span = self.builder.span;
        let (int, coordinates) = self.atomic_place(ty)?;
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
                    Code::Resource,
                    span,
                    format!(
                        "DXIL has no atomic `{}`; use a loop around `cmpxchg`",
                        op.text()
                    ),
                );
            }
        };
        if op != AtomicOp::Xchg && self.has_float_format() {
            let error = Diagnostic::error(
                Code::Resource,
                "a typed resource of floats has no atomic arithmetic",
            );
            return Err(error
                .at(span)
                .help("give it an integer element, or use a loop around `cmpxchg`")
                .into());
        }
        if op == AtomicOp::Sub {
            let zero = self.builder.zero(int);
            value = self.builder.binary(BinaryOp::Sub, zero, value);
        }
        let old = self.update(operation, &coordinates, value);
        Ok(reinterpret(self.builder, old, ty))
    }

    /// DXIL has no atomic load, so this is an update that changes nothing.
    pub fn atomic_load(&mut self, ty: TypeId) -> Result<Value> {
        let (int, coordinates) = self.atomic_place(ty)?;
        let zero = self.builder.zero(int);
        let bits = if self.has_float_format() {
            let [x, y, z] = self.three(&coordinates);
            self.call(
                Intrinsic::AtomicCompareExchange,
                int,
                &[x, y, z, zero, zero],
            )
        } else {
            self.update(Operation::Or, &coordinates, zero)
        };
        Ok(reinterpret(self.builder, bits, ty))
    }

    pub fn atomic_store(&mut self, value: Value) -> Result<()> {
        let (int, coordinates) = self.atomic_place(self.builder.type_of(value))?;
        let bits = reinterpret(self.builder, value, int);
        self.update(Operation::Exchange, &coordinates, bits);
        Ok(())
    }

    /// Such a resource has only the exchanges.
    fn has_float_format(&self) -> bool {
        self.kind().is_typed() && self.place.handle_type.contents == TypeId::FLOAT
    }

    /// The integer type and the coordinates of an atomic operation on a `ty`.
    fn atomic_place(&mut self, ty: TypeId) -> Result<(TypeId, Values)> {
        let types = &mut self.builder.module.types;
        let span = self.builder.span;
        let bits = types.scalar_bits(ty).filter(|bits| matches!(bits, 32 | 64));
        let int = bits.map(|bits| types.int(bits));
        if !self.place.handle_type.properties.kind.is_typed() {
            let Some(int) = int else {
                return fail(
                    Code::Resource,
                    span,
                    "an atomic operation on a resource takes 32 or 64 bits",
                );
            };
            let offset = self.locate(self.place.offset.clone()).offset;
            return Ok((int, Values::from_slice(&self.coordinates(&offset))));
        }
        let is_whole = types.scalar_bits(self.place.handle_type.contents) == bits;
        if let Some(int) = int.filter(|_| is_whole && self.place.offset.as_constant() == Some(0)) {
            return Ok((int, self.builder.lanes(self.place.index)));
        }
        let message = "an atomic or volatile access to a typed resource takes a whole element of one 32- or 64-bit number";
        let help = "give the resource such an element, or use a structured buffer";
        Err(Diagnostic::error(Code::Resource, message)
            .at(span)
            .help(help)
            .into())
    }

    /// It gives the value from before.
    pub fn update(&mut self, operation: Operation, coordinates: &[Value], value: Value) -> Value {
        let ([x, y, z], code) = (self.three(coordinates), self.builder.i32(operation as u32));
        self.call(
            Intrinsic::AtomicBinOp,
            self.builder.type_of(value),
            &[code, x, y, z, value],
        )
    }

    fn three(&mut self, coordinates: &[Value]) -> [Value; 3] {
        [0, 1, 2].map(|at| {
            coordinates
                .get(at)
                .copied()
                .unwrap_or_else(|| self.builder.poison(TypeId::I32))
        })
    }
}

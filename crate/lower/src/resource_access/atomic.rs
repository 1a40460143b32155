//! Atomic operations on a resource, and the loads and stores that become such operations.

use dxil::analysis::bits::reinterpret;
use dxil::analysis::intrinsics::Intrinsic;
use ir::{AtomicOp, BinaryOp, IntPredicate, TypeId, Value, Values};
use source::{Code, Result, fail};

use super::access::Access;

/// The operations of `dx.op.atomicBinOp`, in the order of their numbers.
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

impl Operation {
    /// A subtraction is an addition, whose operand the caller negates.
    fn of(op: AtomicOp) -> Option<Operation> {
        Some(match op {
            AtomicOp::Add | AtomicOp::Sub => Operation::Add,
            AtomicOp::And => Operation::And,
            AtomicOp::Or => Operation::Or,
            AtomicOp::Xor => Operation::Xor,
            AtomicOp::Min => Operation::Min,
            AtomicOp::Max => Operation::Max,
            AtomicOp::UMin => Operation::UMin,
            AtomicOp::UMax => Operation::UMax,
            AtomicOp::Xchg => Operation::Exchange,
            _ => return None,
        })
    }
}

impl Access<'_, '_> {
    /// Lowers a `cmpxchg`, whose type is `result`.
    pub fn compare_exchange(
        &mut self,
        result: TypeId,
        expected: Value,
        new: Value,
    ) -> Result<Value> {
        let ty = self.builder.type_of(expected);
        let (int, coordinates) = self.atomic_place(ty)?;
        let expected_bits = reinterpret(self.builder, expected, int);
        let [x, y, z] = self.pad_coordinates(&coordinates);
        let old = self.call(
            Intrinsic::AtomicCompareExchange,
            ty,
            &[x, y, z, expected, new],
        );
        let is_exchanged = self.builder.icmp(IntPredicate::Eq, old, expected_bits);
        Ok(self.builder.compose(result, &[old, is_exchanged]))
    }

    /// Lowers an `atomicrmw`.
    pub fn read_modify_write(&mut self, op: AtomicOp, operand: Value) -> Result<Value> {
        let ty = self.builder.type_of(operand);
        let (int, coordinates) = self.atomic_place(ty)?;
        let Some(operation) = Operation::of(op) else {
            let name = op.text();
            let message = format!("DXIL has no atomic `{name}`; use a loop around `cmpxchg`");
            return fail(Code::Resource, self.builder.span, message);
        };
        if op != AtomicOp::Xchg && self.has_float_format() {
            return self.refuse(
                "a typed resource of floats has no atomic arithmetic",
                "give it an integer element, or use a loop around `cmpxchg`",
            );
        }
        let mut bits = reinterpret(self.builder, operand, int);
        if op == AtomicOp::Sub {
            let zero = self.builder.zero(int);
            bits = self.builder.binary(BinaryOp::Sub, zero, bits);
        }
        let old = self.update(operation, &coordinates, bits);
        Ok(reinterpret(self.builder, old, ty))
    }

    /// Loads by an update that changes nothing, since DXIL has no atomic load.
    pub fn atomic_load(&mut self, ty: TypeId) -> Result<Value> {
        let (int, coordinates) = self.atomic_place(ty)?;
        let zero = self.builder.zero(int);
        let bits = if self.has_float_format() {
            let [x, y, z] = self.pad_coordinates(&coordinates);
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

    /// A typed resource of floats has no atomic operations but the exchanges.
    fn has_float_format(&self) -> bool {
        self.kind().is_typed() && self.element_type() == TypeId::FLOAT
    }

    /// The integer type and the coordinates of an atomic operation on a `ty`.
    fn atomic_place(&mut self, ty: TypeId) -> Result<(TypeId, Values)> {
        let bits = self.types().scalar_bits(ty);
        let int = match bits {
            Some(32) => Some(TypeId::I32),
            Some(64) => Some(TypeId::I64),
            _ => None,
        };
        if !self.kind().is_typed() {
            let Some(int) = int else {
                let message = "an atomic operation on a resource takes 32 or 64 bits";
                return fail(Code::Resource, self.builder.span, message);
            };
            let offset = self.locate(self.place.offset.clone()).offset;
            return Ok((int, Values::from_slice(&self.coordinates(&offset))));
        }
        let is_whole_element = self.types().scalar_bits(self.element_type()) == bits
            && self.place.offset.as_constant() == Some(0);
        match int {
            Some(int) if is_whole_element => Ok((int, self.builder.lanes(self.place.index))),
            _ => self.refuse(
                "an atomic or volatile access to a typed resource takes a whole element \
                 of one 32- or 64-bit number",
                "give the resource such an element, or use a structured buffer",
            ),
        }
    }

    /// Emits one atomic operation, and gives the value from before it.
    pub fn update(&mut self, operation: Operation, coordinates: &[Value], value: Value) -> Value {
        let [x, y, z] = self.pad_coordinates(coordinates);
        let code = self.builder.i32(operation as u32);
        let ty = self.builder.type_of(value);
        self.call(Intrinsic::AtomicBinOp, ty, &[code, x, y, z, value])
    }

    fn pad_coordinates(&mut self, coordinates: &[Value]) -> [Value; 3] {
        let unused = self.builder.poison(TypeId::I32);
        std::array::from_fn(|axis| coordinates.get(axis).copied().unwrap_or(unused))
    }
}

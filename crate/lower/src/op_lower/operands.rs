//! Takes apart the vectors that some intrinsics still take, since operations take scalars.

use ir::{Op, TypeId, Value, Values};
use smallvec::smallvec;
use source::{Code, Result, fail};

use super::lowering::Lowering;

impl Lowering<'_, '_> {
    /// The lanes of an operand, taken from the `insertelement`s that built it where there are such.
    pub fn lanes(&mut self, mut vector: Value) -> Values {
        let Some(count) = self.types().lanes(self.builder.type_of(vector)) else {
            return smallvec![vector];
        };
        let mut inserted = vec![None; count as usize];
        // The walk is bounded, since in unreachable code a vector may be built from itself.
        for _ in 0..count {
            if let Some((Op::InsertElement, &[rest, value, index])) =
                self.builder.body.definition(vector)
                && let Some(index) = self.builder.module.as_int(index)
                && let Some(lane) = inserted.get_mut(index as usize)
            {
                lane.get_or_insert(value);
                vector = rest;
            } else {
                break;
            }
        }
        let mut lanes = Values::new();
        for (index, lane) in (0..).zip(inserted) {
            lanes.push(lane.unwrap_or_else(|| self.builder.extract(vector, index)));
        }
        lanes
    }

    /// Exactly `count` scalars of type `ty`: the first `used` lanes of `vector`, then `undef`.
    pub fn padded_lanes(
        &mut self,
        vector: Value,
        used: usize,
        count: usize,
        ty: TypeId,
    ) -> Result<Values> {
        let mut lanes = self.lanes(vector);
        let given = lanes.len();
        if given < used {
            let message = format!("this resource takes {used} coordinates here, not {given}");
            return fail(Code::Intrinsic, self.builder.span, message);
        }
        lanes.truncate(used);
        self.undefined_to_zero(&mut lanes);
        lanes.resize(count, self.builder.undef(ty));
        Ok(lanes)
    }

    /// Replaces undefined values by zero. The validator refuses one where an operation reads it.
    pub fn undefined_to_zero(&mut self, values: &mut [Value]) {
        for value in values {
            if self.builder.module.is_undefined(*value) {
                *value = self.builder.zero(self.builder.type_of(*value));
            }
        }
    }

    pub fn is_zero_or_undefined(&self, value: Value) -> bool {
        self.builder.module.is_zero(value) || self.builder.module.is_undefined(value)
    }

    /// Erases the `insertelement`s that built a vector, as far as nothing else uses them.
    pub fn erase_unused_inserts(&mut self, mut vector: Value) {
        let body = &mut *self.builder.body;
        while let Some(inst) = vector.as_inst()
            && body[inst].op == Op::InsertElement
            && body.block_of(inst).is_some()
            && !body.is_used(inst)
        {
            vector = body.operand(inst, 0);
            body.erase(inst);
        }
    }
}

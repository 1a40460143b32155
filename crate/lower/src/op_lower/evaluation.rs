//! The operations that interpolate an input again. Each names the element that a `loadInput` read.

use dxil::DxOp;
use ir::{InstId, TypeId, Value, Values};
use source::{Code, Diagnostic, Result};

use super::lowering::Lowering;
use super::results::Results;
use crate::signatures::operations::signature_of;

impl Lowering<'_, '_> {
    /// Lowers a call whose first argument is an input.
    pub fn evaluate(&mut self, op: DxOp, args: &[Value]) -> Result<Results> {
        let Some(load) = self.input_load(args[0]) else {
            let message = "only an input of the shader can be evaluated at another position";
            let help = "pass the input itself, and compute with the result";
            let error = Diagnostic::error(Code::Intrinsic, message);
            return Err(error.at(self.builder.span).help(help).into());
        };
        // The element, its row and its column.
        let mut operands = Values::from(&self.builder.body.call_args(load)[1..4]);
        if op == DxOp::AttributeAtVertex {
            let Some(vertex @ 0..3) = self.builder.module.as_int(args[1]) else {
                let error =
                    Diagnostic::error(Code::Intrinsic, "the vertex must be the constant 0, 1 or 2");
                return Err(error.at(self.builder.span).into());
            };
            operands.push(self.builder.int(TypeId::I8, vertex));
        } else {
            operands.extend_from_slice(&args[1..]);
        }
        let ty = self.builder.type_of(args[0]);
        Ok(Results::one(self.call(op, ty, &operands)?))
    }

    /// Erases the load of an input that only `op` needed.
    pub fn erase_unused_input(&mut self, op: DxOp, input: Value) {
        if signature_of(op).is_some()
            && let Some(load) = self.input_load(input)
            && !self.builder.body.is_used(load)
        {
            self.builder.body.erase(load);
        }
    }

    fn input_load(&self, value: Value) -> Option<InstId> {
        let inst = value.as_inst()?;
        self.builder.body.block_of(inst)?;
        let op = self
            .target
            .operations
            .op(self.builder.module, self.builder.body, inst)?;
        (op == DxOp::LoadInput).then_some(inst)
    }
}

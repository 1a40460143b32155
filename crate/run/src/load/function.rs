//! The slots and types of one function's values.

use super::loader::{Callee, Loader, MOST_FIELDS};
use crate::arithmetic;
use crate::kernel::{Kernel, Types};
use crate::scalar::{I64, Scalar};
use crate::shader::Step;
use crate::slot::Slot;
use ir::{Body, ConstKind, InstId, Module, SecondaryMap, Type, TypeId, Value, ValueKind};
use source::{Code, Command, Diagnostic, Result};

/// One function while it is loaded.
pub struct Function<'l, 'a> {
    pub loader: &'l mut Loader<'a>,
    pub module: &'a Module,
    pub body: &'a Body,
    pub callee: Callee,
    /// What `float` is here.
    pub float: Scalar,
    /// An instruction that changes no bits shares its operand's.
    pub slots: SecondaryMap<InstId, Slot>,
}

impl Function<'_, '_> {
    pub fn scalar(&self, ty: TypeId) -> Result<Scalar> {
        Ok(match self.module.types[ty] {
            Type::Int(bits @ 1..=64) => Scalar::Int(bits as u8),
            Type::Half => Scalar::Half,
            Type::Float => self.float,
            Type::Double => Scalar::Double,
            Type::Pointer { .. } => I64,
            _ => {
                let message = "the shader computes with a vector, an aggregate or an integer of more than 64 bits";
                let error = Diagnostic::error(Code::Unsupported, message);
                return Err(error
                    .help("DXIL up to shader model 6.8 has none; to see where, use")
                    .suggest_command(Command::Validate)
                    .into());
            }
        })
    }

    pub fn scalar_of(&self, value: Value) -> Result<Scalar> {
        self.scalar(self.body.type_of(self.module, value))
    }

    /// How many slots a value takes.
    pub fn width(&self, ty: TypeId) -> Result<u32> {
        let fields = match self.module.types.fields(ty) {
            _ if ty == TypeId::VOID => &[],
            fields if (1..=MOST_FIELDS).contains(&fields.len()) => fields,
            _ => std::slice::from_ref(&ty),
        };
        fields
            .iter()
            .try_fold(0, |count, &field| self.scalar(field).map(|_| count + 1))
    }

    pub fn slot(&mut self, value: Value) -> Result<Slot> {
        let constant = match value.kind() {
            ValueKind::Inst(inst) => return Ok(self.slots[inst]),
            ValueKind::Arg(arg) => {
                return Ok(self.callee.parameters + (arg.index() * MOST_FIELDS) as Slot);
            }
            ValueKind::Const(constant) => constant,
            ValueKind::Block(_) | ValueKind::Metadata(_) => return Ok(0),
        };
        let width = self.width(self.module.constants[constant].ty)? as usize;
        let members = match &self.module.constants[constant].kind {
            ConstKind::Aggregate(members) => members,
            _ => std::slice::from_ref(&constant),
        };
        let mut fields = [0; MOST_FIELDS];
        for (field, &member) in fields.iter_mut().zip(members) {
            *field = self.loader.evaluate(member, 0)?;
        }
        Ok(if width == 1 {
            self.loader.constant(fields[0])
        } else {
            self.loader.constant_fields(&fields[..width])
        })
    }

    /// The slots of up to three values.
    pub fn operands(&mut self, values: &[Value]) -> Result<[Slot; 3]> {
        let mut slots = [0; 3];
        for (slot, &value) in slots.iter_mut().zip(values) {
            *slot = self.slot(value)?;
        }
        Ok(slots)
    }

    pub fn push(&mut self, step: Step) {
        self.loader.shader.steps.push(step);
    }

    pub fn compute(&mut self, kernel: Kernel, types: Types, operands: [Slot; 3]) -> Slot {
        let result = self.loader.new_slots(1);
        self.push(Step::Compute {
            kernel,
            types,
            operands,
            result,
        });
        result
    }

    pub fn copy(&mut self, from: Slot, to: Slot, width: u32) {
        for field in 0..width {
            let operands = [from + field, 0, 0];
            self.push(Step::Compute {
                kernel: arithmetic::COPY,
                types: Types::both(I64),
                operands,
                result: to + field,
            });
        }
    }

    pub fn copy_to_new(&mut self, from: Slot, width: u32) -> Slot {
        let to = self.loader.new_slots(width as usize);
        self.copy(from, to, width);
        to
    }
}

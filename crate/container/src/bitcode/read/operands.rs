//! What the numbers in a record stand for: alignments, operations, types, constants and values.

use ir::{Align, BinaryOp, ConstId, Inst, MOST_ADDRESS_SPACE, Op, Type, TypeId, Value};
use source::Result;

use super::budget::INSTRUCTION_BYTES;
use super::reader::{Locals, Reader};
use crate::bitcode::codes;
use crate::bitcode::stream::Record;

pub fn alignment(record: &Record, number: u64) -> Result<Align> {
    if number > codes::LARGEST_ALIGNMENT.into() {
        return Err(record.unknown("alignment", number));
    }
    Ok(Align(number as u8))
}

pub fn address_space(record: &Record, number: u64) -> Result<u32> {
    if number > MOST_ADDRESS_SPACE {
        return Err(record.unknown("address space", number));
    }
    Ok(number as u32)
}

impl Locals {
    /// Adds the block that the next operand names to the instruction's operands.
    pub(super) fn push_block(&mut self, record: &mut Record) -> Result<()> {
        let block = record.take_entry(&self.blocks, "block")?;
        self.operands.push(block.into());
        Ok(())
    }
}

impl Reader<'_> {
    /// The type that the next operand names.
    pub(super) fn take_type(&mut self, record: &mut Record) -> Result<TypeId> {
        let ty = record.take_entry(&self.types, "type")?;
        self.budget.charge(record, self.type_extents[ty].bytes)?;
        Ok(ty)
    }

    /// The type that the next operand names, which must be one that a value can have.
    pub(super) fn take_value_type(&mut self, record: &mut Record) -> Result<TypeId> {
        let ty = self.take_type(record)?;
        match self.module.types[ty] {
            Type::Void | Type::Label | Type::Metadata | Type::Function { .. } => {
                Err(record.error("a value or member has a type that holds no data"))
            }
            _ => Ok(ty),
        }
    }

    /// The operation that the next operand names. Integers and floats share numbers, so it depends
    /// on the type of the operands.
    pub(super) fn take_binary_op(&self, record: &mut Record, ty: TypeId) -> Result<BinaryOp> {
        let number = record.take()?;
        let is_float = self.module.types.scalar(ty).is_float();
        let is_named =
            |op: &BinaryOp| u64::from(op.number()) == number && op.is_float() == is_float;
        let found = BinaryOp::ALL.iter().copied().find(is_named);
        found.ok_or_else(|| record.unknown("operation", number))
    }

    /// The constant with this value number.
    pub(super) fn constant_at(&mut self, record: &Record, number: u64) -> Result<ConstId> {
        let Some(constant) = record.entry(&self.values, number, "constant")?.as_const() else {
            return Err(record.unknown("constant", number));
        };
        self.budget
            .charge(record, self.constant_extents[constant].bytes)?;
        Ok(constant)
    }

    /// The number of the value that lies `distance` before the next one.
    pub(super) fn number_behind(&self, distance: u32) -> u32 {
        (self.values.len() as u32).wrapping_sub(distance)
    }

    /// Adds the value that the next operand counts back to, and returns its type. A forward
    /// reference is followed by its type.
    pub(super) fn push_typed(
        &mut self,
        locals: &mut Locals,
        record: &mut Record,
    ) -> Result<TypeId> {
        let number = self.number_behind(record.take()? as u32);
        self.push_absolute(locals, record, number, None)
    }

    /// Adds the value that the next operand counts back to, which must have type `ty`.
    pub(super) fn push_relative(
        &mut self,
        locals: &mut Locals,
        record: &mut Record,
        ty: TypeId,
    ) -> Result<()> {
        let number = self.number_behind(record.take()? as u32);
        self.push_absolute(locals, record, number, Some(ty))?;
        Ok(())
    }

    /// Adds the value with this number to the instruction's operands, and returns its type.
    pub(super) fn push_absolute(
        &mut self,
        locals: &mut Locals,
        record: &mut Record,
        number: u32,
        expected: Option<TypeId>,
    ) -> Result<TypeId> {
        let value = match self.values.get(number as usize) {
            Some(&value) => value,
            None => self.forward_reference(locals, record, number, expected)?,
        };
        let ty = locals.body.type_of(&self.module, value);
        if expected.is_some_and(|expected| expected != ty) {
            return Err(record.error("an operand has the wrong type"));
        }
        let extent = match value.as_const() {
            Some(constant) => self.constant_extents[constant],
            None => self.type_extents[ty],
        };
        self.budget.charge(record, extent.bytes)?;
        locals.operands.push(value);
        Ok(ty)
    }

    /// The placeholder for a result that is yet to come. Its type follows in the record, unless the
    /// instruction implies it.
    fn forward_reference(
        &mut self,
        locals: &mut Locals,
        record: &mut Record,
        number: u32,
        implied: Option<TypeId>,
    ) -> Result<Value> {
        let ty = match implied {
            Some(ty) => ty,
            None => self.take_value_type(record)?,
        };
        self.budget.charge(record, INSTRUCTION_BYTES)?;
        let placeholder = *locals
            .forward_references
            .entry(number)
            .or_insert_with(|| locals.body.new_inst(&Inst::new(Op::Phi, ty), &[]));
        Ok(placeholder.into())
    }

    /// The type that a `getelementptr` from a pointer of type `base` steps over, and the type of its
    /// result.
    pub(super) fn gep_types(
        &mut self,
        record: &Record,
        base: TypeId,
        indices: &[Value],
    ) -> Result<(TypeId, TypeId)> {
        let module = &mut self.module;
        let Type::Pointer {
            pointee: Some(source),
            space,
        } = module.types[base]
        else {
            return Err(record.error("the base of `getelementptr` is not a pointer"));
        };
        let mut reached = source;
        for &index in indices.iter().skip(1) {
            let index = module.as_int(index).unwrap_or(u64::MAX);
            let Some(member) = module.types.member(reached, index) else {
                return Err(record.error("an index of `getelementptr` does not fit the type"));
            };
            reached = member;
        }
        Ok((source, module.pointer_to(reached, space)))
    }
}

//! Debug information: its nodes, the locations of instructions, and the operands of its intrinsics.

use ir::Metadata;
use ir::debug::schema::{EXPRESSION, Form, Kind, LOCATION, Operand};
use source::Result;

use super::budget::INSTRUCTION_BYTES;
use super::reader::{Locals, MetadataSlot, Reader};
use crate::bitcode::codes::inst;
use crate::bitcode::stream::Record;

impl Reader<'_> {
    pub(super) fn read_debug_node(&mut self, record: &mut Record, kind: &Kind) -> Result<Metadata> {
        self.budget.charge(record, INSTRUCTION_BYTES)?;
        let is_distinct = record.take_bool()?;
        let mut operands = Vec::new();
        if kind.name == EXPRESSION {
            operands.extend(record.rest().iter().map(|&number| Operand::Number(number)));
        }
        for (field, &number) in kind.fields.iter().zip(record.rest()) {
            // A location's scope cannot be null, so it alone counts from 0.
            let counts_from_0 = kind.name == LOCATION && field.label == "scope";
            let number = number.saturating_add(counts_from_0.into());
            operands.push(self.debug_operand(record, field.form, number)?);
        }
        Ok(kind.decode(&mut self.module, is_distinct, &operands))
    }

    fn debug_operand(&mut self, record: &Record, form: Form, number: u64) -> Result<Operand> {
        if !matches!(form, Form::String | Form::Reference(_)) {
            return Ok(Operand::Number(number));
        }
        let Some(id) = self.nullable_metadata(record, number)? else {
            return Ok(Operand::Null);
        };
        match (form, self.module.metadata.as_string(id)) {
            (Form::String, Some(string)) => Ok(Operand::String(string)),
            (Form::String, None) => Err(record.unknown("metadata string", number - 1)),
            _ => Ok(Operand::Node(id)),
        }
    }

    /// Gives the last instruction its `!dbg`.
    pub(super) fn read_location(&mut self, locals: &mut Locals, record: &Record) -> Result<()> {
        if record.code == inst::DEBUG_LOCATION {
            self.budget.charge(record, INSTRUCTION_BYTES)?;
            let kind = Kind::named(LOCATION.as_bytes()).expect("the table has locations");
            let mut operands = Vec::new();
            for (field, &number) in kind.fields.iter().zip(record.rest()) {
                operands.push(self.debug_operand(record, field.form, number)?);
            }
            let node = kind.decode(&mut self.module, false, &operands);
            locals.location = Some(self.module.metadata.intern(node));
            self.check_counts(record)?;
        }
        let Some(&inst) = locals.instructions.last() else {
            return Err(record.error("a debug location follows no instruction"));
        };
        let others = locals.body[inst].attachments;
        let attachments = self.module.with_attachment(others, "dbg", locals.location);
        locals.body.set_attachments(inst, attachments);
        Ok(())
    }

    /// Adds the argument for a `metadata` parameter. It counts back as a value does, but among the
    /// numbers of metadata.
    pub(super) fn push_metadata(&mut self, locals: &mut Locals, record: &mut Record) -> Result<()> {
        let number = self.number_behind(record.take()? as u32).into();
        if let MetadataSlot::Local { ty, number } =
            record.entry(&self.metadata, number, "metadata")?
        {
            return self
                .push_absolute(locals, record, number, Some(ty))
                .map(drop);
        }
        let found = self.metadata_at(record, number)?;
        let id = found.unwrap_or_else(|| self.module.metadata.node(&[]));
        let constant = self.module.metadata.as_constant(id);
        locals.operands.push(constant.map_or(id.into(), Into::into));
        Ok(())
    }
}

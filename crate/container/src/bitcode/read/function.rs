//! A function's block: its basic blocks, and the placing and numbering of its instructions.

use ir::{Block, FuncId, Inst, InstId, Name, Position, TypeId};
use source::{Result, limits};

use super::budget::INSTRUCTION_BYTES;
use super::reader::{Locals, Reader};
use crate::bitcode::codes::{block, inst};
use crate::bitcode::stream::{Entry, Record};

/// The least bits of an instruction's record, and so of a basic block.
const LEAST_INSTRUCTION_BITS: usize = 4;

impl Reader<'_> {
    pub(super) fn read_body(&mut self, function: FuncId) -> Result<()> {
        let module_value_count = self.values.len();
        let module_metadata_count = self.metadata.len();
        let mut locals = Locals::default();
        let (_, parameters) = self
            .module
            .types
            .signature(self.module.functions[function].ty);
        for &ty in parameters {
            self.values.push(locals.body.add_arg(ty, Name::None).into());
        }

        let mut record = Record::default();
        self.stream.enter()?;
        loop {
            match self.stream.next(&mut record)? {
                Entry::Record => self.read_body_record(&mut locals, &mut record)?,
                Entry::Block(block::CONSTANTS) => self.read_constants()?,
                Entry::Block(block::METADATA) => self.read_metadata()?,
                Entry::Block(block::SYMBOLS) => self.read_local_symbols(&mut locals)?,
                Entry::Block(block::ATTACHMENTS) => self.read_attachments(function, &mut locals)?,
                Entry::Block(_) => self.stream.skip(),
                Entry::End => break,
            }
        }
        if locals.blocks.is_empty() || locals.finished_blocks != locals.blocks.len() {
            return Err(record.error("a function ends before its last block does"));
        }
        if !locals.forward_references.is_empty() {
            return Err(record.error("a function uses a value that it never defines"));
        }

        self.values.truncate(module_value_count);
        self.metadata.truncate(module_metadata_count);
        self.module.functions[function].body = Some(locals.body);
        Ok(())
    }

    fn read_body_record(&mut self, locals: &mut Locals, record: &mut Record) -> Result<()> {
        match record.code {
            inst::DEBUG_LOCATION | inst::DEBUG_LOCATION_AGAIN => {
                self.read_location(locals, record)?
            }
            inst::BLOCK_COUNT => self.declare_blocks(locals, record)?,
            _ => {
                let inst = self.read_instruction(locals, record)?;
                let id = self.append(locals, record, inst)?;
                locals.instructions.push(id);
            }
        }
        Ok(())
    }

    fn declare_blocks(&mut self, locals: &mut Locals, record: &mut Record) -> Result<()> {
        let count = record.take()?;
        let most = limits::INSTRUCTIONS.min(self.stream.bits_left() / LEAST_INSTRUCTION_BITS);
        if !locals.blocks.is_empty() || count > most as u64 {
            return Err(record.error(format!("a function cannot have {count} blocks here")));
        }
        self.budget
            .charge(record, count * size_of::<Block>() as u64)?;
        for _ in 0..count {
            let block = locals.body.new_block(Name::None);
            locals.body.append_block(block);
            locals.blocks.push(block);
        }
        Ok(())
    }

    /// Puts an instruction, with the operands that were read for it, in the first unfinished block.
    fn append(&mut self, locals: &mut Locals, record: &Record, mut inst: Inst) -> Result<InstId> {
        let Some(&block) = locals.blocks.get(locals.finished_blocks) else {
            return Err(record.error("an instruction follows the function's last block"));
        };
        self.budget.charge(record, INSTRUCTION_BYTES)?;
        inst.span = record.span();
        let id = locals
            .body
            .insert(&inst, &locals.operands, Position::End(block));
        locals.body[block].span = inst.span;
        if inst.op.is_terminator() {
            locals.finished_blocks += 1;
        }
        if inst.ty != TypeId::VOID {
            self.number_result(locals, record, id)?;
        }
        Ok(id)
    }

    fn number_result(&mut self, locals: &mut Locals, record: &Record, inst: InstId) -> Result<()> {
        let number = self.values.len() as u32;
        if let Some(placeholder) = locals.forward_references.remove(&number) {
            if locals.body[placeholder].ty != locals.body[inst].ty {
                return Err(record.error("a value was used as one of another type"));
            }
            locals.body.replace_uses(placeholder, inst);
        }
        self.values.push(inst.into());
        Ok(())
    }
}

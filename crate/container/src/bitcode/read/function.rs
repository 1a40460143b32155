//! A function's block: its basic blocks, and the numbering of values that operands count back
//! through.

use rustc_hash::FxHashMap;

use super::{Reader, span_of};
use crate::bitcode::codes::{block, inst};
use crate::bitcode::stream::{Entry, Record};
use ir::*;
use source::Result;
use source::limits;

/// What an instruction counts for against the limit on the text that a module stands for.
const BYTES_PER_INSTRUCTION: u64 = 68;

/// The least bits of an instruction's record, and so of a basic block.
const LEAST_INSTRUCTION_BITS: usize = 4;

/// A body while it is read.
#[derive(Default)]
pub(super) struct Locals {
    pub body: Body,
    pub blocks: Vec<BlockId>,
    /// How many blocks have had their terminator.
    finished_blocks: usize,
    /// The operands of the instruction being read.
    pub operands: Vec<Value>,
    /// By value number, what stands in for a result that is used before it is defined.
    awaited: FxHashMap<u32, InstId>,
    /// For each instruction record, what was made of it.
    instructions: Vec<Option<InstId>>,
}

impl Reader<'_> {
    pub(super) fn read_body(&mut self, function: FuncId) -> Result<()> {
        let (module_values, module_nodes) = (self.values.len(), self.nodes.len());
        let (mut locals, mut record) = (Locals::default(), Record::default());
        for &ty in self
            .module
            .types
            .signature(self.module.functions[function].ty)
            .1
        {
            self.values.push(locals.body.add_arg(ty, Name::None).into());
        }
        self.stream.enter()?;
        loop {
            match self.stream.next(&mut record)? {
                Entry::Record => self.body_record(&mut locals, &mut record)?,
                Entry::Block(block::CONSTANTS) => self.read_constants()?,
                Entry::Block(block::METADATA) => self.read_metadata()?,
                Entry::Block(block::SYMBOLS) => {
                    self.read_symbols(Some((&mut locals.body, &locals.blocks)))?
                }
                Entry::Block(block::ATTACHMENTS) => {
                    self.read_attachments(function, &mut locals.body, &locals.instructions)?
                }
                Entry::Block(_) => self.stream.skip(),
                Entry::End => break,
            }
        }
        if locals.blocks.is_empty() || locals.finished_blocks != locals.blocks.len() {
            return Err(record.error("a function ends before its last block does"));
        } else if !locals.awaited.is_empty() {
            return Err(record.error("a function uses a value that it never defines"));
        }
        self.values.truncate(module_values);
        self.nodes.truncate(module_nodes);
        self.module.functions[function].body = Some(locals.body);
        Ok(())
    }

    /// A wasm engine optimizes a function only between calls, and its caller may loop for a whole
    /// module.
    fn body_record(&mut self, locals: &mut Locals, record: &mut Record) -> Result<()> {
        match record.code {
            inst::DEBUG_LOCATION | inst::DEBUG_LOCATION_AGAIN => Ok(()),
            inst::BLOCK_COUNT => {
                let (count, room) = (
                    record.take()?,
                    self.stream.bits_left() / LEAST_INSTRUCTION_BITS,
                );
                if !locals.blocks.is_empty() || count > room.min(limits::INSTRUCTIONS) as u64 {
                    return Err(record.error(format!("a function cannot have {count} blocks here")));
                }
                self.charge(record, count * size_of::<Block>() as u64)?;
                locals.blocks = (0..count)
                    .map(|_| locals.body.new_block(Name::None))
                    .collect();
                locals
                    .blocks
                    .iter()
                    .for_each(|&block| locals.body.append_block(block));
                Ok(())
            }
            _ => {
                let inst = self
                    .read_instruction(locals, record)?
                    .map(|parts| self.append(locals, parts, record));
                locals.instructions.push(inst.transpose()?);
                Ok(())
            }
        }
    }

    fn append(
        &mut self,
        locals: &mut Locals,
        (op, ty, flags): (Op, TypeId, Flags),
        record: &Record,
    ) -> Result<InstId> {
        let block = locals.blocks.get(locals.finished_blocks).copied();
        let block = block
            .ok_or_else(|| record.error("an instruction follows the function's last block"))?;
        self.charge(record, BYTES_PER_INSTRUCTION)?;
        let body = &mut locals.body;
        let span = span_of(record);
        let inst = body.insert(
            &Inst {
                flags,
                span,
                ..Inst::new(op, ty)
            },
            &locals.operands,
            Position::End(block),
        );
        body[block].span = span;
        locals.finished_blocks += usize::from(op.is_terminator());
        if ty != TypeId::VOID {
            if let Some(stand_in) = locals.awaited.remove(&(self.values.len() as u32)) {
                if body[stand_in].ty != ty {
                    return Err(record.error("a value was used as one of another type"));
                }
                body.replace_uses(stand_in, inst);
            }
            self.values.push(inst.into());
        }
        Ok(inst)
    }

    /// Adds the value with this number to the operands, and returns its type. `ty` is that of one
    /// yet to come.
    pub(super) fn numbered_operand(
        &mut self,
        locals: &mut Locals,
        number: u32,
        ty: Option<TypeId>,
        record: &mut Record,
    ) -> Result<TypeId> {
        let value = match self.values.get(number as usize) {
            Some(&value) => value,
            None => {
                let ty = ty.map_or_else(|| self.value_type(record), Ok)?;
                self.charge(record, BYTES_PER_INSTRUCTION)?;
                (*locals
                    .awaited
                    .entry(number)
                    .or_insert_with(|| locals.body.new_inst(&Inst::new(Op::Phi, ty), &[])))
                .into()
            }
        };
        let found = locals.body.type_of(&self.module, value);
        if ty.is_some_and(|ty| ty != found) {
            return Err(record.error("an operand has the wrong type"));
        }
        let extent = value
            .as_const()
            .map_or(self.type_extent(found), |constant| {
                self.constant_extent(constant)
            });
        locals.operands.push(value);
        self.charge(record, extent.bytes).map(|()| found)
    }

    /// The value that the next operand counts back to. Without `ty`, one that is yet to come states
    /// its type.
    pub(super) fn operand(
        &mut self,
        locals: &mut Locals,
        ty: Option<TypeId>,
        record: &mut Record,
    ) -> Result<TypeId> {
        let number = self.relative(record)?;
        self.numbered_operand(locals, number, ty, record)
    }

    pub(super) fn relative(&self, record: &mut Record) -> Result<u32> {
        Ok((self.values.len() as u32).wrapping_sub(record.take()? as u32))
    }
}

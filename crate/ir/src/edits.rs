//! Makes, moves, changes and erases instructions.

use std::mem;

use source::Span;

use crate::body::{Body, Inst, InstData, InstLinks, Position};
use crate::debug::records::Gap;
use crate::flags::Flags;
use crate::ids::{AttachmentsId, InstId, TypeId};
use crate::instruction::Op;
use crate::symbol::Name;
use crate::value::Value;

impl Body {
    /// An instruction that is in no block yet. It can stand for a forward reference.
    pub fn new_inst(&mut self, inst: &Inst, operands: &[Value]) -> InstId {
        let id = self.insts.push(InstData {
            inst: *inst,
            operand_start: self.operands.len() as u32,
            operand_count: operands.len() as u32,
            first_use: None,
        });
        self.layout.push(InstLinks {
            block: None,
            previous: None,
            next: None,
            serial: self.insts_made,
        });
        self.insts_made = self.insts_made.wrapping_add(1);
        self.push_operands(id, operands);
        id
    }

    /// A new instruction at `position`.
    pub fn insert(&mut self, inst: &Inst, operands: &[Value], position: Position) -> InstId {
        let id = self.new_inst(inst, operands);
        self.link_into_block(id, position);
        id
    }

    /// Puts an instruction at `position`, taking it from where it was.
    pub fn place(&mut self, inst: InstId, position: Position) {
        if position == Position::Before(inst) {
            return;
        }
        if self[inst].op.is_terminator() {
            self.forget_cfg();
        }
        self.unlink_from_block(inst);
        self.link_into_block(inst, position);
    }

    fn link_into_block(&mut self, inst: InstId, position: Position) {
        let (block, previous, next) = match position {
            Position::Before(next) => (
                self.layout[next].block,
                self.layout[next].previous.replace(inst),
                Some(next),
            ),
            Position::End(block) => (Some(block), self[block].last.replace(inst), None),
        };
        debug_assert!(
            block.is_some(),
            "the position is that of an erased instruction"
        );
        match (previous, block) {
            (Some(previous), _) => self.layout[previous].next = Some(inst),
            (None, Some(block)) => self[block].first = Some(inst),
            (None, None) => {}
        }
        let links = &mut self.layout[inst];
        links.block = block;
        links.previous = previous;
        links.next = next;
        self.edits += 1;
        if self.has_records() {
            self.step_past_records(inst, position);
        }
    }

    /// An instruction goes after the records at its position, if it is the last of its block or
    /// comes from the same place in the source as the next, which it then helps to replace.
    fn step_past_records(&mut self, inst: InstId, position: Position) {
        let goes_after = match position {
            Position::Before(next) => self[next].span.location == self[inst].span.location,
            Position::End(_) => true,
        };
        if goes_after && let Some(records) = &mut self.records {
            records.shift(position.into(), Gap::Before(inst));
        }
    }

    fn unlink_from_block(&mut self, inst: InstId) {
        let links = &mut self.layout[inst];
        let Some(block) = links.block.take() else {
            return;
        };
        let previous = links.previous.take();
        let next = links.next.take();
        match previous {
            Some(previous) => self.layout[previous].next = next,
            None => self[block].first = next,
        }
        match next {
            Some(next) => self.layout[next].previous = previous,
            None => self[block].last = previous,
        }
        if let Some(records) = &mut self.records {
            records.shift(Gap::Before(inst), next.map_or(Gap::End(block), Gap::Before));
        }
        self.edits += 1;
    }

    /// Makes `inst` another instruction, with the same place, operands and uses.
    pub fn rewrite(&mut self, inst: InstId, new: &Inst) {
        let old = mem::replace(&mut self.insts[inst].inst, *new);
        if old.op.is_terminator() != new.op.is_terminator() {
            self.forget_cfg();
        }
        if old.ty != new.ty && !matches!(new.op, Op::Alloca { .. }) {
            self.forget_value(inst);
        }
        let meaning = |inst: &Inst| (inst.op, inst.ty, inst.flags, inst.attachments);
        self.edits += u64::from(meaning(&old) != meaning(new));
    }

    pub fn set_op(&mut self, inst: InstId, op: Op) {
        self.rewrite(inst, &Inst { op, ..self[inst] });
    }

    pub fn set_type(&mut self, inst: InstId, ty: TypeId) {
        if self[inst].ty != ty {
            self.rewrite(inst, &Inst { ty, ..self[inst] });
        }
    }

    pub fn set_attachments(&mut self, inst: InstId, attachments: AttachmentsId) {
        let old = mem::replace(&mut self.insts[inst].inst.attachments, attachments);
        self.edits += u64::from(old != attachments);
    }

    pub fn set_flags(&mut self, inst: InstId, flags: Flags) {
        let old = mem::replace(&mut self.insts[inst].inst.flags, flags);
        self.edits += u64::from(old != flags);
    }

    pub fn set_name(&mut self, inst: InstId, name: Name) {
        self.insts[inst].inst.name = name;
    }

    pub fn set_span(&mut self, inst: InstId, span: Span) {
        self.insts[inst].inst.span = span;
    }

    /// Takes an instruction out and drops its operands. By the end of the pass nothing may use it.
    pub fn erase(&mut self, inst: InstId) {
        self.unlink_from_block(inst);
        self.truncate_operands(inst, 0);
        self.erased += 1;
    }

    /// Gives all of an instruction's uses to `value`, and erases it.
    pub fn replace(&mut self, inst: InstId, value: impl Into<Value>) {
        self.replace_uses(inst, value);
        self.erase(inst);
    }
}

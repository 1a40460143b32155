//! A function's arguments, blocks and instructions. `blocks.rs`, `edits.rs`, `uses.rs` and `walks.rs` work on them.

use std::iter::successors;
use std::ops::{Index, IndexMut};
use std::sync::{Arc, OnceLock};

use super::cfg::Cfg;
use super::uses::{OperandPool, Slot};
use super::*;
use crate::diagnostic::Span;
use crate::limits;

id!(ArgId);
id!(BlockId);
id!(InstId);

/// In instructions.
const LARGE_BODY: usize = 1 << 17;

/// An instruction, apart from its operands and its place. Change it through the body, which keeps its marks.
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    /// The result's type.
    pub ty: TypeId,
    pub flags: Flags,
    pub name: Name,
    pub span: Span,
    pub attachments: AttachmentsId,
}

impl Inst {
    #[inline]
    pub fn new(op: Op, ty: TypeId) -> Inst {
        Inst { op, ty, flags: Flags::NONE, name: Name::None, span: Span::NONE, attachments: AttachmentsId::NONE }
    }
}

/// What an instruction does, where it is and what it is linked to: all that most walks read, in one place.
#[derive(Clone, Copy)]
pub struct Seat {
    pub op: Op,
    /// The result's type.
    pub ty: TypeId,
    pub(super) marks: Marks,
    pub(super) block: Option<BlockId>,
    pub(super) previous: Option<InstId>,
    pub(super) next: Option<InstId>,
    pub(super) operand_start: u32,
    pub(super) operand_count: u32,
    pub(super) first_use: Option<Slot>,
}

/// The rest of an [`Inst`]. In a large function, reading it is a cache miss.
#[derive(Clone, Copy)]
pub(super) struct Details {
    pub flags: Flags,
    pub name: Name,
    pub span: Span,
    pub attachments: AttachmentsId,
}

impl Details {
    #[inline(always)]
    pub fn of(&Inst { flags, name, span, attachments, .. }: &Inst) -> Details {
        Details { flags, name, span, attachments }
    }
}

#[derive(Clone, Debug)]
pub struct Arg {
    pub ty: TypeId,
    pub name: Name,
    pub(super) first_use: Option<Slot>,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub name: Name,
    pub span: Span,
    pub(super) first_use: Option<Slot>,
    pub(super) first: Option<InstId>,
    pub(super) last: Option<InstId>,
    pub(super) previous: Option<BlockId>,
    pub(super) next: Option<BlockId>,
}

/// Where an instruction goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Before(InstId),
    End(BlockId),
}

/// Ids are never used again, so a side table stays good while a pass edits.
#[derive(Clone, Default)]
pub struct Body {
    pub args: Arena<ArgId, Arg>,
    pub(super) seats: Arena<InstId, Seat>,
    pub(super) details: Arena<InstId, Details>,
    pub(super) blocks: Arena<BlockId, Block>,
    pub(super) pool: OperandPool,
    pub(super) first_block: Option<BlockId>,
    pub(super) last_block: Option<BlockId>,
    /// Every mark that an instruction has had.
    pub(super) marks: Marks,
    /// Kept from pass to pass, until a block or an edge changes.
    pub(super) cfg: OnceLock<Arc<Cfg>>,
    /// The calls in order with their callees, kept likewise until one comes, goes, moves or gets another callee.
    pub(super) calls: OnceLock<Vec<(InstId, FuncId)>>,
}

impl Index<InstId> for Body {
    type Output = Seat;

    #[inline]
    fn index(&self, id: InstId) -> &Seat {
        &self.seats[id]
    }
}

macro_rules! index_by {
    ($($id:ident $field:ident $item:ident;)*) => {$(
        impl Index<$id> for Body {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id]
            }
        }

        impl IndexMut<$id> for Body {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id]
            }
        }
    )*};
}

index_by! { BlockId blocks Block; ArgId args Arg; }

impl Body {
    /// Without its operands.
    pub const BYTES_PER_INST: usize = size_of::<Seat>() + size_of::<Details>();

    pub fn add_arg(&mut self, ty: TypeId, name: Name) -> ArgId {
        self.args.push(Arg { ty, name, first_use: None })
    }

    /// Makes room for so many more instructions, at three operands each.
    pub fn reserve(&mut self, insts: usize) {
        self.make_room(insts);
        self.pool.reserve(insts * 3);
    }

    #[inline(always)]
    pub(super) fn make_room(&mut self, insts: usize) {
        if self.seats.len() + insts > self.seats.capacity() {
            self.grow(self.seats.len() + insts);
        }
    }

    /// Doubles, but goes straight to the limit when that is near: past it, or by one more copy, a gigabyte is soon gone.
    #[cold]
    fn grow(&mut self, needed: usize) {
        const NEAR_LIMIT: usize = limits::MODULE_INSTRUCTIONS / 2;
        let old = self.seats.capacity();
        let mut capacity = needed.max(old * 2);
        if capacity > NEAR_LIMIT {
            // A pass finishes its step before it looks at the limit.
            capacity = needed.max(limits::MODULE_INSTRUCTIONS) / 32 * 33;
        } else if cfg!(target_arch = "wasm32") && old >= LARGE_BODY {
            // There a table is copied to grow, and its old pages stay taken.
            capacity = capacity.max(old * 4).min(NEAR_LIMIT);
        }
        self.details.grow_to(capacity);
        self.seats.grow_to(capacity);
    }

    /// How many instructions were ever made: the length of a side table.
    #[inline]
    pub fn inst_count(&self) -> usize {
        self.seats.len()
    }

    /// How many blocks were ever made: the length of a side table.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// A copy of all but its operands and its place.
    #[inline]
    pub fn inst(&self, id: InstId) -> Inst {
        let (Seat { op, ty, .. }, Details { flags, name, span, attachments }) = (self.seats[id], self.details[id]);
        Inst { op, ty, flags, name, span, attachments }
    }

    #[inline]
    pub fn flags(&self, inst: InstId) -> Flags {
        self.details[inst].flags
    }

    #[inline]
    pub fn name(&self, inst: InstId) -> Name {
        self.details[inst].name
    }

    #[inline]
    pub fn span(&self, inst: InstId) -> Span {
        self.details[inst].span
    }

    #[inline]
    pub fn attachments(&self, inst: InstId) -> AttachmentsId {
        if self.is(inst, Marks::ATTACHMENTS) { self.details[inst].attachments } else { AttachmentsId::NONE }
    }

    #[inline]
    pub fn type_of(&self, module: &Module, value: Value) -> TypeId {
        match (value.as_inst(), value.as_const()) {
            (Some(inst), _) => self.seats[inst].ty,
            (_, Some(constant)) => module.constants[constant].ty,
            _ => self.type_of_rare(value),
        }
    }

    #[inline(never)]
    fn type_of_rare(&self, value: Value) -> TypeId {
        match value.kind() {
            ValueKind::Arg(arg) => self[arg].ty,
            ValueKind::Block(_) => TypeId::LABEL,
            _ => TypeId::METADATA,
        }
    }

    /// What makes `value` and from which operands, if it is an instruction.
    #[inline]
    pub fn definition(&self, value: Value) -> Option<(Op, &[Value])> {
        value.as_inst().map(|inst| (self[inst].op, self.operands(inst)))
    }

    #[inline]
    pub fn first_inst(&self, block: BlockId) -> Option<InstId> {
        self[block].first
    }

    #[inline]
    pub fn last_inst(&self, block: BlockId) -> Option<InstId> {
        self[block].last
    }

    #[inline]
    pub fn terminator(&self, block: BlockId) -> Option<InstId> {
        self[block].last.filter(|&inst| self.is(inst, Marks::TERMINATOR))
    }

    #[inline]
    pub fn next_inst(&self, inst: InstId) -> Option<InstId> {
        self.seats[inst].next
    }

    #[inline]
    pub fn previous_inst(&self, inst: InstId) -> Option<InstId> {
        self.seats[inst].previous
    }

    /// `None` once it is erased.
    #[inline]
    pub fn block_of(&self, inst: InstId) -> Option<BlockId> {
        self.seats[inst].block
    }

    /// The first place in a block that is past its phis.
    pub fn after_phis(&self, block: BlockId) -> Position {
        self.block_insts(block).find(|&inst| !self.is(inst, Marks::PHI)).map_or(Position::End(block), Position::Before)
    }

    pub fn before_terminator(&self, block: BlockId) -> Position {
        self.terminator(block).map_or(Position::End(block), Position::Before)
    }

    /// The first place where an instruction's result can be used.
    pub fn after(&self, inst: InstId) -> Position {
        let mut later = successors(self.seats[inst].next, |&inst| self.seats[inst].next);
        match (later.find(|&inst| !self.is(inst, Marks::PHI)), self.seats[inst].block) {
            (None, Some(block)) => Position::End(block),
            (next, _) => Position::Before(next.unwrap_or(inst)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_instruction_takes_the_bytes_that_the_limits_count_on() {
        assert_eq!((size_of::<Seat>(), Body::BYTES_PER_INST), (44, 68));
    }
}

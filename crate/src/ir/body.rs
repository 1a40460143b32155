//! A function's blocks and instructions, and their order. `uses.rs` has their operands.

use std::iter::successors;
use std::ops::{Index, IndexMut};

use super::uses::{OperandPool, Slot};
use super::*;
use crate::diagnostic::Span;

id!(ArgId);
id!(BlockId);
id!(InstId);

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    /// The result's type.
    pub ty: TypeId,
    pub flags: Flags,
    pub name: Name,
    pub span: Span,
    pub attachments: AttachmentsId,
    pub(super) operand_start: u32,
    pub(super) operand_count: u32,
    pub(super) first_use: Option<Slot>,
}

/// Where an instruction is. Kept apart from it, so that a walk need not wait for one instruction to find the next.
#[derive(Clone, Copy, Default)]
struct Seat {
    block: Option<BlockId>,
    previous: Option<InstId>,
    next: Option<InstId>,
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
    first: Option<InstId>,
    last: Option<InstId>,
    previous: Option<BlockId>,
    next: Option<BlockId>,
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
    pub(super) insts: Arena<InstId, Inst>,
    seats: Arena<InstId, Seat>,
    pub(super) blocks: Arena<BlockId, Block>,
    pub(super) pool: OperandPool,
    first_block: Option<BlockId>,
    last_block: Option<BlockId>,
}

/// Most passes walk every instruction, and the `next` of a `flat_map` is too large to be inlined there.
pub struct Insts<'a> {
    body: &'a Body,
    inst: Option<InstId>,
    next_block: Option<BlockId>,
}

impl Iterator for Insts<'_> {
    type Item = InstId;

    #[inline(always)]
    fn next(&mut self) -> Option<InstId> {
        let inst = match self.inst {
            Some(inst) => inst,
            None => {
                let first;
                (first, self.next_block) = self.body.first_inst_from(self.next_block)?;
                first
            }
        };
        self.inst = self.body.seats[inst].next;
        Some(inst)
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

index_by! { InstId insts Inst; BlockId blocks Block; ArgId args Arg; }

impl Body {
    pub fn add_arg(&mut self, ty: TypeId, name: Name) -> ArgId {
        self.args.push(Arg { ty, name, first_use: None })
    }

    /// Makes room for so many more instructions, at three operands each.
    pub fn reserve(&mut self, insts: usize) {
        self.insts.reserve(insts);
        self.seats.reserve(insts);
        self.pool.reserve(insts * 3);
    }

    /// How many instructions were ever made: the length of a side table.
    #[inline]
    pub fn inst_count(&self) -> usize {
        self.insts.len()
    }

    /// How many blocks were ever made: the length of a side table.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    #[inline]
    pub fn type_of(&self, module: &Module, value: Value) -> TypeId {
        match (value.as_inst(), value.as_const()) {
            (Some(inst), _) => self[inst].ty,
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

    /// A block that is not yet in the function's order.
    pub fn new_block(&mut self, name: Name) -> BlockId {
        self.blocks.push(Block { name, ..Block::default() })
    }

    /// Puts a block that is not in the order after `previous`, or first.
    pub fn place_block(&mut self, block: BlockId, previous: Option<BlockId>) {
        let next = previous.map_or(self.first_block, |previous| self[previous].next);
        self.link_blocks(previous, Some(block));
        self.link_blocks(Some(block), next);
    }

    pub fn append_block(&mut self, block: BlockId) {
        self.place_block(block, self.last_block);
    }

    pub fn add_block_after(&mut self, previous: BlockId) -> BlockId {
        let block = self.new_block(Name::None);
        self[block].span = self[previous].span;
        self.place_block(block, Some(previous));
        block
    }

    fn link_blocks(&mut self, previous: Option<BlockId>, next: Option<BlockId>) {
        *previous.map_or(&mut self.first_block, |previous| &mut self.blocks[previous].next) = next;
        *next.map_or(&mut self.last_block, |next| &mut self.blocks[next].previous) = previous;
    }

    pub fn is_placed(&self, block: BlockId) -> bool {
        self[block].previous.is_some() || self.first_block == Some(block)
    }

    /// Takes a block out of the order, with its instructions in it.
    pub fn unplace_block(&mut self, block: BlockId) {
        if self.is_placed(block) {
            let (previous, next) = (self[block].previous.take(), self[block].next.take());
            self.link_blocks(previous, next);
        }
    }

    /// Erases a block and its instructions. Phis that name it are the caller's to mend.
    pub fn erase_block(&mut self, block: BlockId) {
        while let Some(inst) = self[block].last {
            self.erase(inst);
        }
        self.unplace_block(block);
    }

    pub fn entry_block(&self) -> Option<BlockId> {
        self.first_block
    }

    pub fn blocks(&self) -> impl Iterator<Item = BlockId> + '_ {
        successors(self.first_block, |&block| self[block].next)
    }

    pub fn next_block(&self, block: BlockId) -> Option<BlockId> {
        self[block].next
    }

    pub fn block_insts(&self, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
        successors(self[block].first, |&inst| self.seats[inst].next)
    }

    /// Every instruction, in order.
    #[inline]
    pub fn insts(&self) -> Insts<'_> {
        Insts { body: self, inst: None, next_block: self.first_block }
    }

    /// The first instruction in `block` or a later one, and the block after that instruction's.
    #[inline(never)]
    fn first_inst_from(&self, block: Option<BlockId>) -> Option<(InstId, Option<BlockId>)> {
        successors(block, |&block| self[block].next).find_map(|block| Some((self[block].first?, self[block].next)))
    }

    /// Every instruction, in order, for a loop that edits.
    pub fn inst_list(&self) -> Vec<InstId> {
        let mut list = Vec::with_capacity(self.inst_count());
        self.insts().for_each(|inst| list.push(inst));
        list
    }

    /// The calls, in order, whose callee `is_wanted` picks.
    pub fn calls(&self, is_wanted: &dyn Fn(FuncId) -> bool) -> Vec<InstId> {
        let mut calls = Vec::new();
        for inst in self.insts() {
            if self[inst].op.callee().is_some_and(is_wanted) {
                calls.push(inst);
            }
        }
        calls
    }

    pub fn phis(&self, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
        self.block_insts(block).take_while(|&inst| matches!(self[inst].op, Op::Phi))
    }

    #[inline]
    pub fn first_inst(&self, block: BlockId) -> Option<InstId> {
        self[block].first
    }

    #[inline]
    pub fn last_inst(&self, block: BlockId) -> Option<InstId> {
        self[block].last
    }

    pub fn terminator(&self, block: BlockId) -> Option<InstId> {
        self[block].last.filter(|&inst| self[inst].op.is_terminator())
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

    /// One block for each edge that leaves.
    pub fn successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> + '_ {
        self.terminator(block).map_or(&[][..], |inst| self.operands(inst)).iter().filter_map(|value| value.as_block())
    }

    /// One block for each edge that enters.
    pub fn predecessors(&self, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
        self.users(block).filter(|&user| !matches!(self[user].op, Op::Phi)).filter_map(|user| self.seats[user].block)
    }

    /// The first place in a block that is past its phis.
    pub fn after_phis(&self, block: BlockId) -> Position {
        self.block_insts(block).find(|&inst| self[inst].op != Op::Phi).map_or(Position::End(block), Position::Before)
    }

    pub fn before_terminator(&self, block: BlockId) -> Position {
        self.terminator(block).map_or(Position::End(block), Position::Before)
    }

    /// The first place where an instruction's result can be used.
    pub fn after(&self, inst: InstId) -> Position {
        let mut later = successors(self.seats[inst].next, |&inst| self.seats[inst].next);
        match (later.find(|&inst| self[inst].op != Op::Phi), self.seats[inst].block) {
            (None, Some(block)) => Position::End(block),
            (next, _) => Position::Before(next.unwrap_or(inst)),
        }
    }

    /// An instruction that is in no block yet. It can stand for a forward reference, and be filled in later.
    pub fn new_inst(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> InstId {
        let inst = self.insts.push(Inst {
            op,
            ty,
            flags: Flags::NONE,
            name: Name::None,
            span: Span::NONE,
            attachments: AttachmentsId::NONE,
            operand_start: self.pool.len(),
            operand_count: operands.len() as u32,
            first_use: None,
        });
        self.seats.push(Seat::default());
        self.add_slots(inst, operands);
        inst
    }

    /// Puts an instruction at `position`, taking it from where it was.
    #[inline]
    pub fn place(&mut self, inst: InstId, position: Position) {
        if position == Position::Before(inst) {
            return;
        }
        self.unplace(inst);
        self.place_new(inst, position);
    }

    /// Puts an instruction that is in no block at `position`.
    #[inline(always)]
    pub fn place_new(&mut self, inst: InstId, position: Position) {
        let (block, previous, next) = match position {
            Position::Before(next) => (self.seats[next].block, self.seats[next].previous.replace(inst), Some(next)),
            Position::End(block) => (Some(block), self[block].last.replace(inst), None),
        };
        debug_assert!(block.is_some(), "the position is that of an erased instruction");
        let Some(block) = block else { return };
        self.seats[inst] = Seat { block: Some(block), previous, next };
        match previous {
            Some(previous) => self.seats[previous].next = Some(inst),
            None => self[block].first = Some(inst),
        }
    }

    #[inline]
    fn unplace(&mut self, inst: InstId) {
        let Seat { block: Some(block), previous, next } = std::mem::take(&mut self.seats[inst]) else { return };
        *previous.map_or(&mut self.blocks[block].first, |previous| &mut self.seats[previous].next) = next;
        *next.map_or(&mut self.blocks[block].last, |next| &mut self.seats[next].previous) = previous;
    }

    /// Takes an instruction out and drops its operands. By the end of the pass nothing may use it.
    pub fn erase(&mut self, inst: InstId) {
        self.unplace(inst);
        self.truncate_operands(inst, 0);
    }

    /// Gives all of an instruction's uses to `value`, and erases it.
    pub fn replace(&mut self, inst: InstId, value: impl Into<Value>) {
        self.replace_uses(inst, value);
        self.erase(inst);
    }

    /// Moves `inst` and all after it to a new block, which the phis of the successors then name. The old block is left
    /// without a terminator. It takes time for each instruction moved, so split a block from its end to its start.
    pub fn split_before(&mut self, inst: InstId) -> Option<BlockId> {
        let old = self.seats[inst].block?;
        let new = self.add_block_after(old);
        let mut cursor = Some(inst);
        while let Some(moved) = cursor {
            cursor = self.seats[moved].next;
            self.place(moved, Position::End(new));
        }
        self.rename_incoming_block(old, new);
        Some(new)
    }

    /// Makes every phi that names `old` name `new`.
    pub fn rename_incoming_block(&mut self, old: BlockId, new: BlockId) {
        for found in self.uses(old).filter(|found| self[found.user].op == Op::Phi).collect::<Vec<_>>() {
            self.set_operand(found.user, found.index, new);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_instruction_fits_a_cache_line() {
        assert!(size_of::<Inst>() <= 64);
    }
}

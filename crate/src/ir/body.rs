//! A function's blocks and instructions, and their order. `uses.rs` has their operands.

use std::iter::successors;
use std::ops::{Index, IndexMut};
use std::sync::{Arc, OnceLock};

use super::cfg::Cfg;
use super::uses::{OperandPool, Slot};
use super::*;
use crate::diagnostic::Span;

id!(ArgId);
id!(BlockId);
id!(InstId);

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

/// Where an instruction is and what it is linked to: all that most walks read, in half a cache line.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub block: Option<BlockId>,
    pub previous: Option<InstId>,
    pub next: Option<InstId>,
    pub marks: Marks,
    pub ty: TypeId,
    pub operand_start: u32,
    pub operand_count: u32,
    pub first_use: Option<Slot>,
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

/// An instruction's block, and those before and after it there.
type Place = (Option<BlockId>, Option<InstId>, Option<InstId>);

/// Ids are never used again, so a side table stays good while a pass edits.
#[derive(Clone, Default)]
pub struct Body {
    pub args: Arena<ArgId, Arg>,
    pub(super) insts: Arena<InstId, Inst>,
    pub(super) seats: Arena<InstId, Seat>,
    pub(super) blocks: Arena<BlockId, Block>,
    pub(super) pool: OperandPool,
    first_block: Option<BlockId>,
    last_block: Option<BlockId>,
    /// Every mark that an instruction has had.
    pub(super) marks: Marks,
    /// Kept from pass to pass, until a block or an edge changes.
    pub(super) cfg: OnceLock<Arc<Cfg>>,
    /// The calls in order, kept likewise until one comes, goes or moves.
    pub(super) calls: OnceLock<Vec<InstId>>,
}

impl Index<InstId> for Body {
    type Output = Inst;

    #[inline]
    fn index(&self, id: InstId) -> &Inst {
        &self.insts[id]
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

    /// The graph of the blocks as they are now.
    pub fn cfg(&self) -> Arc<Cfg> {
        self.cfg.get_or_init(|| Arc::new(Cfg::new(self))).clone()
    }

    #[inline(never)]
    pub(super) fn forget_cfg(&mut self) {
        self.cfg.take();
    }

    /// Call it when an instruction with these marks comes, goes or moves.
    #[inline(always)]
    fn note_change(&mut self, marks: Marks) {
        if marks.has_any(Marks::CALL) && self.calls.get().is_some() {
            self.forget_calls();
        }
    }

    #[cold]
    fn forget_calls(&mut self) {
        self.calls.take();
    }

    /// A block that is not yet in the function's order.
    pub fn new_block(&mut self, name: Name) -> BlockId {
        self.forget_cfg();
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
        self.forget_cfg();
        self.note_change(Marks::CALL);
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

    /// One block for each edge that leaves.
    #[inline]
    pub fn successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> + '_ {
        self.terminator(block).map_or(&[][..], |inst| self.operands(inst)).iter().filter_map(|value| value.as_block())
    }

    /// One block for each edge that enters.
    pub fn predecessors(&self, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
        self.users(block).filter(|&user| !self.is(user, Marks::PHI)).filter_map(|user| self.seats[user].block)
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

    /// An instruction that is in no block yet. It can stand for a forward reference, and be filled in later.
    pub fn new_inst(&mut self, inst: &Inst, operands: &[Value]) -> InstId {
        self.push(inst, operands, (None, None, None))
    }

    /// A new instruction at `position`.
    pub fn insert(&mut self, inst: &Inst, operands: &[Value], position: Position) -> InstId {
        let place = self.open(InstId::new(self.insts.len()), position);
        self.push(inst, operands, place)
    }

    /// Inserts `lanes` instructions like `inst` before `next`, with consecutive ids, each named for its lane. `operands`
    /// holds those of the first, then those of the second, and so on.
    pub fn insert_lanes(&mut self, inst: &Inst, lanes: usize, operands: &[Value], next: InstId) {
        let Some(count) = operands.len().checked_div(lanes) else { return };
        let (first, start) = (self.insts.len(), self.pool.len() as usize);
        let (block, before, _) = self.open(InstId::new(first), Position::Before(next));
        let marks = Marks::of(inst) | self.add_slot_rows(InstId::new(first), count, operands);
        self.marks |= marks;
        self.note_change(marks);
        self.insts.extend((0..lanes).map(|lane| Inst { name: inst.name.lane(lane), ..*inst }));
        self.seats.extend((0..lanes).map(|lane| Seat {
            block,
            previous: Some(InstId::new((first + lane).wrapping_sub(1))),
            next: Some(InstId::new(first + lane + 1)),
            marks,
            ty: inst.ty,
            operand_start: (start + lane * count) as u32,
            operand_count: count as u32,
            first_use: None,
        }));
        let last = InstId::new(first + lanes - 1);
        self.seats[InstId::new(first)].previous = before;
        self.seats[last].next = Some(next);
        self.seats[next].previous = Some(last);
    }

    #[inline(always)]
    fn push(&mut self, inst: &Inst, operands: &[Value], (block, previous, next): Place) -> InstId {
        let id = self.insts.push(*inst);
        let (operand_start, operand_count) = (self.pool.len(), operands.len() as u32);
        let marks = Marks::of(inst) | self.add_slots(id, operands);
        self.marks |= marks;
        self.note_change(marks);
        self.seats.push(Seat {
            block,
            previous,
            next,
            marks,
            ty: inst.ty,
            operand_start,
            operand_count,
            first_use: None,
        });
        id
    }

    /// Makes the instructions around `position` lead to `inst`.
    #[inline(always)]
    fn open(&mut self, inst: InstId, position: Position) -> Place {
        let (block, previous, next) = match position {
            Position::Before(next) => (self.seats[next].block, self.seats[next].previous.replace(inst), Some(next)),
            Position::End(block) => (Some(block), self[block].last.replace(inst), None),
        };
        debug_assert!(block.is_some(), "the position is that of an erased instruction");
        match (previous, block) {
            (Some(previous), _) => self.seats[previous].next = Some(inst),
            (None, Some(block)) => self[block].first = Some(inst),
            (None, None) => {}
        }
        (block, previous, next)
    }

    /// Puts an instruction at `position`, taking it from where it was.
    pub fn place(&mut self, inst: InstId, position: Position) {
        if position == Position::Before(inst) {
            return;
        }
        if self.is(inst, Marks::TERMINATOR) {
            self.forget_cfg();
        }
        self.note_change(self.marks(inst));
        self.unplace(inst);
        let place = self.open(inst, position);
        let seat = &mut self.seats[inst];
        (seat.block, seat.previous, seat.next) = place;
    }

    #[inline(always)]
    fn unplace(&mut self, inst: InstId) {
        let seat = &mut self.seats[inst];
        let (Some(block), previous, next) = (seat.block.take(), seat.previous.take(), seat.next.take()) else { return };
        match previous {
            Some(previous) => self.seats[previous].next = next,
            None => self.blocks[block].first = next,
        }
        match next {
            Some(next) => self.seats[next].previous = previous,
            None => self.blocks[block].last = previous,
        }
    }

    pub fn set_op(&mut self, inst: InstId, op: Op) {
        self.insts[inst].op = op;
        self.mark_again(inst);
    }

    pub fn set_type(&mut self, inst: InstId, ty: TypeId) {
        (self.insts[inst].ty, self.seats[inst].ty) = (ty, ty);
        self.mark_again(inst);
    }

    pub fn set_attachments(&mut self, inst: InstId, attachments: AttachmentsId) {
        self.insts[inst].attachments = attachments;
        self.mark_again(inst);
    }

    /// Makes `inst` another instruction, with the same place, operands and uses.
    pub fn rewrite(&mut self, inst: InstId, new: &Inst) {
        (self.insts[inst], self.seats[inst].ty) = (*new, new.ty);
        self.mark_again(inst);
    }

    fn mark_again(&mut self, inst: InstId) {
        let old = self.seats[inst].marks;
        let marks = Marks::of(&self.insts[inst]) | old.only(Marks::CONSTANT);
        if marks.opcode() != old.opcode() {
            self.note_change(marks | old);
            if (marks | old).has_any(Marks::TERMINATOR) {
                self.forget_cfg();
            }
        }
        self.seats[inst].marks = marks;
        self.marks |= marks;
    }

    #[inline]
    pub fn set_flags(&mut self, inst: InstId, flags: Flags) {
        self.insts[inst].flags = flags;
    }

    #[inline]
    pub fn set_name(&mut self, inst: InstId, name: Name) {
        self.insts[inst].name = name;
    }

    /// Takes an instruction out and drops its operands. By the end of the pass nothing may use it.
    pub fn erase(&mut self, inst: InstId) {
        self.note_change(self.marks(inst));
        self.unplace(inst);
        self.drop_operands(inst, 0);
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
        for found in self.uses(old).filter(|found| self.is(found.user, Marks::PHI)).collect::<Vec<_>>() {
            self.set_operand(found.user, found.index, new);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_is_half_a_cache_line() {
        assert_eq!(size_of::<Seat>(), 32);
    }

    #[test]
    fn the_graph_is_kept_until_an_edge_changes() {
        let mut body = Body::default();
        let [entry, other] = [(); 2].map(|()| body.new_block(Name::None));
        [entry, other].into_iter().for_each(|block| body.append_block(block));
        let jump = body.insert(&Inst::new(Op::Br, TypeId::VOID), &[other.into()], Position::End(entry));
        let before = body.cfg();
        body.insert(&Inst::new(Op::Unreachable, TypeId::VOID), &[], Position::End(other));
        assert!(Arc::ptr_eq(&before, &body.cfg()));
        body.set_operand(jump, 0, entry);
        assert_eq!((before.is_reachable(other), body.cfg().is_reachable(other)), (true, false));
    }
}

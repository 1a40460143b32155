//! Makes, moves, changes and erases instructions, and keeps their marks true.

use super::body::Details;
use super::*;

/// An instruction's block, and those before and after it there.
type Place = (Option<BlockId>, Option<InstId>, Option<InstId>);

impl Body {
    /// An instruction that is in no block yet. It can stand for a forward reference, and be filled in later.
    pub fn new_inst(&mut self, inst: &Inst, operands: &[Value]) -> InstId {
        self.push(inst, operands, (None, None, None))
    }

    /// A new instruction at `position`.
    pub fn insert(&mut self, inst: &Inst, operands: &[Value], position: Position) -> InstId {
        let place = self.open(InstId::new(self.seats.len()), position);
        self.push(inst, operands, place)
    }

    /// Inserts `lanes` instructions like `inst` before `next`, with consecutive ids, each named for its lane. `operands`
    /// holds those of the first, then those of the second, and so on.
    pub fn insert_lanes(&mut self, inst: &Inst, lanes: usize, operands: &[Value], next: InstId) {
        let Some(count) = operands.len().checked_div(lanes) else { return };
        let (first, start) = (self.seats.len(), self.pool.len() as usize);
        let (block, before, _) = self.open(InstId::new(first), Position::Before(next));
        let marks = Marks::of(inst) | self.add_slot_rows(InstId::new(first), count, operands);
        self.marks |= marks;
        self.note_change(marks);
        self.make_room(lanes);
        self.details.extend((0..lanes).map(|lane| Details { name: inst.name.lane(lane), ..Details::of(inst) }));
        self.seats.extend((0..lanes).map(|lane| Seat {
            block,
            previous: Some(InstId::new((first + lane).wrapping_sub(1))),
            next: Some(InstId::new(first + lane + 1)),
            marks,
            op: inst.op,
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
        self.make_room(1);
        let id = self.details.push(Details::of(inst));
        let (operand_start, operand_count) = (self.pool.len(), operands.len() as u32);
        let marks = Marks::of(inst) | self.add_slots(id, operands);
        self.marks |= marks;
        self.note_change(marks);
        self.seats.push(Seat {
            block,
            previous,
            next,
            marks,
            op: inst.op,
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
        self.rewrite(inst, &Inst { op, ..self.inst(inst) });
    }

    pub fn set_type(&mut self, inst: InstId, ty: TypeId) {
        self.rewrite(inst, &Inst { ty, ..self.inst(inst) });
    }

    pub fn set_attachments(&mut self, inst: InstId, attachments: AttachmentsId) {
        self.rewrite(inst, &Inst { attachments, ..self.inst(inst) });
    }

    /// Makes `inst` another instruction, with the same place, operands and uses.
    pub fn rewrite(&mut self, inst: InstId, new: &Inst) {
        if self.seats[inst].op.callee() != new.op.callee() {
            self.note_change(Marks::CALL);
        }
        (self.seats[inst].op, self.seats[inst].ty, self.details[inst]) = (new.op, new.ty, Details::of(new));
        let old = self.seats[inst].marks;
        let marks = Marks::of(new) | old.only(Marks::CONSTANT);
        if marks.opcode() != old.opcode() && (marks | old).has_any(Marks::TERMINATOR) {
            self.forget_cfg();
        }
        self.seats[inst].marks = marks;
        self.marks |= marks;
    }

    #[inline]
    pub fn set_flags(&mut self, inst: InstId, flags: Flags) {
        self.details[inst].flags = flags;
    }

    #[inline]
    pub fn set_name(&mut self, inst: InstId, name: Name) {
        self.details[inst].name = name;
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

    /// Call it when an instruction with these marks comes, goes or moves.
    #[inline(always)]
    pub(super) fn note_change(&mut self, marks: Marks) {
        if marks.has_any(Marks::CALL) && self.calls.get().is_some() {
            self.forget_calls();
        }
    }

    #[cold]
    fn forget_calls(&mut self) {
        self.calls.take();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_are_placed_linked_and_marked_like_single_instructions() {
        let mut body = Body::default();
        let (block, arg) = (body.new_block(Name::None), Value::from(body.add_arg(TypeId::FLOAT, Name::None)));
        body.append_block(block);
        let [first, last] =
            [Op::FNeg, Op::Ret].map(|op| body.insert(&Inst::new(op, TypeId::FLOAT), &[arg], Position::End(block)));
        assert_eq!(body.all_calls().count(), 0);

        let (call, constant) = (Inst::new(Op::call(FuncId::new(0)), TypeId::FLOAT), ConstId::new(0).into());
        body.insert_lanes(&call, 2, &[first.into(), arg, first.into(), constant], last);
        let lanes = [2, 3].map(InstId::new);
        assert_eq!(body.list(Marks::ALL), [first, lanes[0], lanes[1], last]);
        assert_eq!(body.operands(lanes[1]), [first.into(), constant]);
        assert_eq!(body.users(first).collect::<Vec<_>>(), [lanes[1], lanes[0]]);
        assert_eq!(body.uses(arg).next(), Some(Use { user: lanes[0], index: 1 }));
        assert!(body.is(lanes[1], Marks::CONSTANT));
        assert_eq!(body.calls(&|_| true), lanes);

        body.set_op(lanes[0], Op::Binary(BinaryOp::FAdd));
        assert_eq!(body.calls(&|_| true), [lanes[1]]);
        assert_eq!(body.list(Marks::FLOAT_BINARY), [lanes[0]]);
        body.set_op(lanes[1], Op::call(FuncId::new(1)));
        assert_eq!(body.all_calls().collect::<Vec<_>>(), [(lanes[1], FuncId::new(1))]);
    }
}

//! Walks over a function's instructions, in order: all of them, or those with some marks.

use std::iter::successors;

use super::*;

/// Most passes walk instructions, and the `next` of a `flat_map` is too large to be inlined there.
pub struct Insts<'a> {
    body: &'a Body,
    seats: &'a [Seat],
    marks: Marks,
    cursor: Option<InstId>,
    next_block: Option<BlockId>,
}

impl Iterator for Insts<'_> {
    type Item = InstId;

    #[inline]
    fn next(&mut self) -> Option<InstId> {
        loop {
            if let Some(inst) = step(self.seats, &mut self.cursor, self.marks) {
                return Some(inst);
            }
            let block = self.next_block?;
            (self.cursor, self.next_block) = (self.body.first_inst(block), self.body.next_block(block));
        }
    }
}

#[inline(always)]
fn step(seats: &[Seat], cursor: &mut Option<InstId>, marks: Marks) -> Option<InstId> {
    loop {
        let inst = (*cursor)?;
        let seat = &seats[inst.index()];
        *cursor = seat.next;
        if marks == Marks::ALL || seat.marks.has_any(marks) {
            return Some(inst);
        }
    }
}

impl Body {
    #[inline(always)]
    pub fn marks(&self, inst: InstId) -> Marks {
        self.seats[inst].marks
    }

    /// Whether an instruction has any of `marks`.
    #[inline(always)]
    pub fn is(&self, inst: InstId, marks: Marks) -> bool {
        self.marks(inst).has_any(marks)
    }

    /// False only if no instruction has any of `marks`. It takes no walk.
    #[inline]
    pub fn may_have(&self, marks: Marks) -> bool {
        self.marks.has_any(marks)
    }

    /// Moves `cursor` past the next instruction of its block that has any of `marks`, and gives that. It is for a loop
    /// that edits, and may erase what it is given.
    #[inline(always)]
    pub fn step(&self, cursor: &mut Option<InstId>, marks: Marks) -> Option<InstId> {
        step(self.seats.as_slice(), cursor, marks)
    }

    #[inline]
    pub fn block_insts(&self, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
        successors(self.first_inst(block), |&inst| self.next_inst(inst))
    }

    pub fn phis(&self, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
        self.block_insts(block).take_while(|&inst| self.is(inst, Marks::PHI))
    }

    #[inline]
    pub fn insts(&self) -> Insts<'_> {
        self.marked(Marks::ALL)
    }

    /// The instructions that have any of `marks`.
    #[inline]
    pub fn marked(&self, marks: Marks) -> Insts<'_> {
        let next_block = self.entry_block().filter(|_| self.may_have(marks));
        Insts { body: self, seats: self.seats.as_slice(), marks, cursor: None, next_block }
    }

    /// The same, for a loop that edits.
    pub fn list(&self, marks: Marks) -> Vec<InstId> {
        let mut list = Vec::new();
        for inst in self.marked(marks) {
            list.push(inst);
        }
        list
    }

    /// The instructions that nothing uses, terminators apart, in no order.
    pub fn unused(&self) -> Vec<InstId> {
        let is_unused = |seat: &Seat| seat.first_use.is_none() && seat.block.is_some();
        let unused = self.seats.iter().filter(|(_, seat)| is_unused(seat) && !seat.marks.has_any(Marks::TERMINATOR));
        unused.map(|(inst, _)| inst).collect()
    }

    /// Each call, with its callee.
    pub fn all_calls(&self) -> impl Iterator<Item = (InstId, FuncId)> + '_ {
        let find = || self.marked(Marks::CALL).filter_map(|call| Some((call, self[call].op.callee()?))).collect();
        if self.may_have(Marks::CALL) { &self.calls.get_or_init(find)[..] } else { &[] }.iter().copied()
    }

    /// The calls whose callee `is_wanted` picks.
    pub fn calls(&self, is_wanted: &dyn Fn(FuncId) -> bool) -> Vec<InstId> {
        let mut calls = Vec::new();
        for (call, callee) in self.all_calls() {
            if is_wanted(callee) {
                calls.push(call);
            }
        }
        calls
    }

    /// Sets the flag of each function that is called.
    pub fn note_callees(&self, is_called: &mut [bool]) {
        self.all_calls().for_each(|(_, callee)| is_called[callee.index()] = true);
    }
}

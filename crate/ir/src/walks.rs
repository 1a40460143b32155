//! Walks over a function's instructions, in order.

use std::iter::{from_fn, successors};

use crate::body::Body;
use crate::ids::{BlockId, ConstId, FuncId, InstId};
use crate::opcodes::Opcodes;

impl Body {
    /// Whether an instruction has one of `opcodes`.
    #[inline]
    pub fn is(&self, inst: InstId, opcodes: Opcodes) -> bool {
        opcodes.contains(Opcodes::of(self[inst].op))
    }

    #[inline]
    pub fn block_insts(&self, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
        successors(self.first_inst(block), |&inst| self.next_inst(inst))
    }

    pub fn phis(&self, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
        self.block_insts(block)
            .take_while(|&inst| self.is(inst, Opcodes::PHI))
    }

    #[inline]
    pub fn insts(&self) -> impl Iterator<Item = InstId> + '_ {
        // Every pass walks this way, and `flat_map` makes a loop that is slower and much larger.
        let mut blocks = self.blocks();
        let mut next = None;
        from_fn(move || {
            while next.is_none() {
                next = self.first_inst(blocks.next()?);
            }
            self.step(&mut next)
        })
    }

    /// The instructions that have one of `opcodes`.
    #[inline]
    pub fn insts_of(&self, opcodes: Opcodes) -> impl Iterator<Item = InstId> + '_ {
        self.insts().filter(move |&inst| self.is(inst, opcodes))
    }

    /// A copy of [`Self::insts`], for a loop that edits.
    pub fn inst_list(&self) -> Vec<InstId> {
        // An instruction that is erased twice counts twice.
        let mut list = Vec::with_capacity(self.inst_count().saturating_sub(self.erased));
        self.insts().for_each(|inst| list.push(inst));
        list
    }

    /// A copy of [`Self::insts_of`], for a loop that edits.
    pub fn inst_list_of(&self, opcodes: Opcodes) -> Vec<InstId> {
        let mut list = Vec::new();
        for block in self.blocks() {
            let insts = self.block_insts(block);
            list.extend(insts.filter(|&inst| self.is(inst, opcodes)));
        }
        list
    }

    /// Gives the instruction at `cursor`, and moves the cursor to the next of its block. It is for
    /// a loop that edits, which may erase what it is given.
    #[inline]
    pub fn step(&self, cursor: &mut Option<InstId>) -> Option<InstId> {
        let inst = (*cursor)?;
        *cursor = self.next_inst(inst);
        Some(inst)
    }

    /// Each call, with its callee.
    pub fn all_calls(&self) -> impl Iterator<Item = (InstId, FuncId)> + '_ {
        self.insts()
            .filter_map(|inst| Some((inst, self[inst].op.callee()?)))
    }

    /// The calls whose callee `is_wanted` picks.
    pub fn calls(&self, is_wanted: &dyn Fn(FuncId) -> bool) -> Vec<InstId> {
        self.all_calls()
            .filter(|&(_, callee)| is_wanted(callee))
            .map(|(call, _)| call)
            .collect()
    }

    /// Each operand that is a constant.
    pub fn constant_operands(&self) -> Vec<ConstId> {
        let mut constants = Vec::new();
        for inst in self.insts() {
            let operands = self.operands(inst).iter();
            constants.extend(operands.filter_map(|operand| operand.as_const()));
        }
        constants
    }
}

//! The order of a function's blocks, and the edges between them.

use std::iter::successors;
use std::sync::Arc;

use crate::body::{Block, Body, Position};
use crate::cfg::Cfg;
use crate::ids::{BlockId, InstId};
use crate::opcodes::Opcodes;
use crate::symbol::Name;

impl Body {
    /// The graph of the blocks as they are now.
    pub fn cfg(&self) -> Arc<Cfg> {
        self.cfg
            .get_or_init(|| Arc::new(self.compute_cfg()))
            .clone()
    }

    pub(crate) fn compute_cfg(&self) -> Cfg {
        Cfg::new(self.entry_block(), self.block_count(), |block| {
            self.successors(block)
        })
    }

    pub(super) fn forget_cfg(&mut self) {
        self.edits += 1;
        self.cfg.take();
    }

    /// A block that is not yet in the function's order.
    pub fn new_block(&mut self, name: Name) -> BlockId {
        self.forget_cfg();
        self.blocks_made += 1;
        self.blocks.push(Block {
            name,
            serial: self.blocks_made - 1,
            ..Block::default()
        })
    }

    /// A new block at the end of the function.
    pub fn add_block(&mut self, name: Name) -> BlockId {
        let block = self.new_block(name);
        self.append_block(block);
        block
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
        *previous.map_or(&mut self.first_block, |previous| {
            &mut self.blocks[previous].next
        }) = next;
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

    /// One block for each edge that leaves.
    #[inline]
    pub fn successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> + '_ {
        self.terminator(block)
            .map_or(&[][..], |inst| self.operands(inst))
            .iter()
            .filter_map(|value| value.as_block())
    }

    /// One block for each edge that enters.
    pub fn predecessors(&self, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
        self.users(block)
            .filter(|&user| !self.is(user, Opcodes::PHI))
            .filter_map(|user| self.layout[user].block)
    }

    /// Moves `inst` and all after it to a new block, which the phis of the successors then name.
    /// The old block is left without a terminator. It takes time for each instruction moved, so
    /// split a block from its end to its start.
    pub fn split_before(&mut self, inst: InstId) -> Option<BlockId> {
        let old = self.layout[inst].block?;
        let new = self.add_block_after(old);
        let mut cursor = Some(inst);
        while let Some(moved) = cursor {
            cursor = self.layout[moved].next;
            self.place_with_records(moved, Position::End(new));
        }
        self.rename_incoming_block(old, new);
        Some(new)
    }

    /// Makes every phi that names `old` name `new`.
    pub fn rename_incoming_block(&mut self, old: BlockId, new: BlockId) {
        for found in self
            .uses(old)
            .filter(|found| self.is(found.user, Opcodes::PHI))
            .collect::<Vec<_>>()
        {
            self.set_operand(found.user, found.index, new);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Inst, Op, TypeId};

    #[test]
    fn the_graph_is_kept_until_an_edge_changes() {
        let mut body = Body::default();
        let [entry, other] = [(); 2].map(|()| body.new_block(Name::None));
        body.append_block(entry);
        body.append_block(other);
        let jump = body.insert(
            &Inst::new(Op::Br, TypeId::VOID),
            &[other.into()],
            Position::End(entry),
        );
        let before = body.cfg();
        body.insert(
            &Inst::new(Op::Unreachable, TypeId::VOID),
            &[],
            Position::End(other),
        );
        assert!(Arc::ptr_eq(&before, &body.cfg()));
        body.set_operand(jump, 0, entry);
        assert_eq!(
            (before.is_reachable(other), body.cfg().is_reachable(other)),
            (true, false)
        );
    }
}

//! Finds the instructions that compute the same value.

use std::hash::BuildHasher;

use dxil::analysis::effects::Memory;
use hashbrown::HashTable;
use ir::cfg::Dominators;
use ir::{Body, InstId, Op};
use rustc_hash::FxBuildHasher;

/// Numbers a stretch of code in which memory does not change.
pub(crate) type Generation = u32;

/// The generation of a result that no write can change.
pub(crate) const TIMELESS: Generation = 0;

/// The memory whose reads are reused across writes.
pub(crate) const UNCHANGING: Memory = Memory::CONSTANT.union(Memory::INPUT);

/// The latest instruction that computes each value.
#[derive(Default)]
pub(crate) struct ValueTable {
    entries: HashTable<Entry>,
}

struct Entry {
    hash: u64,
    generation: Generation,
    latest: InstId,
}

impl ValueTable {
    /// Replaces `inst` by an equal one of this generation that dominates it, and tells whether
    /// there was one. Instructions must come in the pre-order of the dominator tree.
    pub fn reuse(
        &mut self,
        body: &mut Body,
        dominators: &Dominators,
        inst: InstId,
        generation: Generation,
    ) -> bool {
        let latest = self.latest_equal(body, inst, generation);
        let is_available = *latest != inst
            && body
                .block_of(*latest)
                .zip(body.block_of(inst))
                .is_some_and(|(home, block)| dominators.dominates(home, block));
        if is_available {
            merge(body, *latest, inst);
        } else {
            // In pre-order, a block that does not dominate this one dominates no later one.
            *latest = inst;
        }
        is_available
    }

    /// The latest instruction that equals `inst` in this generation. If there is none, `inst`
    /// becomes it.
    pub fn latest_equal(
        &mut self,
        body: &Body,
        inst: InstId,
        generation: Generation,
    ) -> &mut InstId {
        let op = body[inst].op;
        let hash = match *body.operands(inst) {
            // The operands of a commutative operation must hash alike in both orders.
            [a, b] => FxBuildHasher.hash_one((op, generation, a.min(b), a.max(b))),
            ref operands => FxBuildHasher.hash_one((op, generation, operands)),
        };
        let is_equal =
            |entry: &Entry| entry.generation == generation && are_equal(body, entry.latest, inst);
        let new = Entry {
            hash,
            generation,
            latest: inst,
        };
        let entry = self.entries.entry(hash, is_equal, |entry| entry.hash);
        &mut entry.or_insert(new).into_mut().latest
    }
}

/// Replaces `other` by the equal instruction `kept`, which keeps the flags that both have.
pub(crate) fn merge(body: &mut Body, kept: InstId, other: InstId) {
    body.set_flags(kept, body[kept].flags & body[other].flags);
    body.replace(other, kept);
}

fn are_equal(body: &Body, first: InstId, second: InstId) -> bool {
    let op = body[first].op;
    if op != body[second].op || body[first].ty != body[second].ty {
        return false;
    }
    // Attachments on a load only describe memory, but `dx.precise` and `dx.nonuniform` change what
    // is computed.
    if body[first].attachments != body[second].attachments && !matches!(op, Op::Load { .. }) {
        return false;
    }
    match (op, body.operands(first), body.operands(second)) {
        (Op::Binary(op), [a, b], [c, d]) if op.is_commutative() && a == d && b == c => true,
        (_, these, those) => these == those,
    }
}

//! Control flow: the order of blocks, dominators and loops. Nothing here recurses, and all of it is
//! near-linear.
//!
//! Each is a snapshot. It knows only the blocks that the entry reaches, and not those made
//! afterwards.

mod dominators;
mod loops;
#[cfg(test)]
mod tests;

pub use dominators::Dominators;
pub use loops::Loops;

use std::sync::OnceLock;

use crate::ids::BlockId;

/// In a table of numbers by block: this block has none.
const UNSEEN: u32 = u32::MAX;

/// A list of blocks for each block, all in one allocation.
pub struct BlockLists {
    starts: Vec<u32>,
    members: Vec<BlockId>,
}

impl BlockLists {
    /// From `(owner, member)` pairs, whose order each list keeps.
    pub fn new(block_count: usize, pairs: &[(BlockId, BlockId)]) -> BlockLists {
        let mut starts = vec![0; block_count + 1];
        pairs
            .iter()
            .for_each(|(owner, _)| starts[owner.index()] += 1);
        (0..block_count).for_each(|index| starts[index + 1] += starts[index]);
        let mut members = vec![BlockId::new(0); pairs.len()];
        for &(owner, member) in pairs.iter().rev() {
            starts[owner.index()] -= 1;
            members[starts[owner.index()] as usize] = member;
        }
        BlockLists { starts, members }
    }

    #[inline]
    pub fn of(&self, owner: BlockId) -> &[BlockId] {
        match self.starts.get(owner.index()..owner.index() + 2) {
            Some(&[start, end]) => &self.members[start as usize..end as usize],
            _ => &[],
        }
    }
}

/// The blocks that the entry reaches, each before its successors, back edges apart.
fn reverse_post_order<I: DoubleEndedIterator<Item = BlockId>>(
    entry: Option<BlockId>,
    successors: impl Fn(BlockId) -> I,
) -> Vec<BlockId> {
    let mut order = Vec::new();
    let mut seen = cranelift_entity::EntitySet::new();
    // The last successor is searched first, which leaves `then` before `else` in the reversed
    // order.
    let mut enter = |block: BlockId| seen.insert(block).then(|| (block, successors(block).rev()));
    let mut stack: Vec<_> = entry.and_then(&mut enter).into_iter().collect();
    while let Some((block, rest)) = stack.last_mut() {
        match rest.find_map(&mut enter) {
            Some(next) => stack.push(next),
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}

/// The graph of a function's reachable blocks. [`Body::cfg`] gives it.
pub struct Cfg {
    order: Vec<BlockId>,
    ranks: Vec<u32>,
    predecessors: BlockLists,
    successors: BlockLists,
    has_cycle: bool,
    dominators: OnceLock<Dominators>,
    loops: OnceLock<Loops>,
}

impl Cfg {
    pub(crate) fn new<I: DoubleEndedIterator<Item = BlockId>>(
        entry: Option<BlockId>,
        block_count: usize,
        successors: impl Fn(BlockId) -> I,
    ) -> Cfg {
        let order = reverse_post_order(entry, &successors);
        let mut ranks = vec![UNSEEN; block_count];
        let mut edges = Vec::with_capacity(order.len() * 2);
        for (rank, &block) in order.iter().enumerate() {
            ranks[block.index()] = rank as u32;
            edges.extend(successors(block).map(|target| (block, target)));
        }
        let successors = BlockLists::new(ranks.len(), &edges);
        edges.iter_mut().for_each(|edge| *edge = (edge.1, edge.0));
        let has_cycle = edges
            .iter()
            .any(|(target, source)| ranks[target.index()] <= ranks[source.index()]);
        let predecessors = BlockLists::new(ranks.len(), &edges);
        Cfg {
            predecessors,
            successors,
            order,
            ranks,
            has_cycle,
            dominators: OnceLock::new(),
            loops: OnceLock::new(),
        }
    }

    pub fn dominators(&self) -> &Dominators {
        self.dominators.get_or_init(|| Dominators::new(self))
    }

    pub fn loops(&self) -> &Loops {
        self.loops.get_or_init(|| Loops::new(self))
    }

    /// Whether `other` has the same edges.
    #[cfg(debug_assertions)]
    pub(super) fn is_like(&self, other: &Cfg) -> bool {
        (
            &self.order,
            &self.successors.starts,
            &self.successors.members,
        ) == (
            &other.order,
            &other.successors.starts,
            &other.successors.members,
        )
    }

    /// The length of a side table by block.
    pub fn block_count(&self) -> usize {
        self.ranks.len()
    }

    pub fn reverse_post_order(&self) -> &[BlockId] {
        &self.order
    }

    /// A block's place in the reverse post-order, if it is reachable.
    #[inline]
    pub fn rank(&self, block: BlockId) -> Option<u32> {
        self.ranks
            .get(block.index())
            .copied()
            .filter(|&rank| rank != UNSEEN)
    }

    #[inline]
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.rank(block).is_some()
    }

    /// One block for each edge that enters from a reachable block, in reverse post-order.
    #[inline]
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        self.predecessors.of(block)
    }

    /// One block for each edge that leaves.
    #[inline]
    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        self.successors.of(block)
    }

    /// The sources of the edges to `block` that go against the order, and so close a cycle.
    pub fn retreating_predecessors(&self, block: BlockId) -> &[BlockId] {
        let all = self.predecessors(block);
        &all[all.partition_point(|&source| self.rank(source) < self.rank(block))..]
    }

    pub fn has_cycle(&self) -> bool {
        self.has_cycle
    }

    /// An edge that closes a cycle with several entries. There is none if the graph is reducible.
    pub fn irreducible_edge(&self) -> Option<(BlockId, BlockId)> {
        let dominators = self.has_cycle.then(|| self.dominators())?;
        self.order.iter().find_map(|&target| {
            let mut sources = self.retreating_predecessors(target).iter();
            sources
                .find(|&&source| !dominators.dominates(target, source))
                .map(|&source| (source, target))
        })
    }
}

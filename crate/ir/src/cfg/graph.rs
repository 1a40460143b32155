//! The reachable blocks of a function, in order, and the edges between them.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::block_lists::BlockLists;
use crate::ids::BlockId;

/// The blocks that the entry reaches, each before its successors, back edges apart.
fn reverse_post_order<I: DoubleEndedIterator<Item = BlockId>>(
    entry: Option<BlockId>,
    successors: impl Fn(BlockId) -> I,
) -> Vec<BlockId> {
    let mut order = Vec::new();
    let mut seen = EntitySet::new();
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

/// The graph of a function's reachable blocks.
pub struct Graph {
    pub(super) order: Vec<BlockId>,
    block_count: usize,
    ranks: SecondaryMap<BlockId, Option<u32>>,
    pub(super) predecessors: BlockLists,
    pub(super) successors: BlockLists,
    has_cycle: bool,
}

impl Graph {
    pub(crate) fn new<I: DoubleEndedIterator<Item = BlockId>>(
        entry: Option<BlockId>,
        block_count: usize,
        successors: impl Fn(BlockId) -> I,
    ) -> Graph {
        let order = reverse_post_order(entry, &successors);
        let mut ranks = SecondaryMap::new();
        let mut edges = Vec::new();
        for (&block, rank) in order.iter().zip(0..) {
            ranks[block] = Some(rank);
            edges.extend(successors(block).map(|target| (block, target)));
        }
        let reversed: Vec<_> = edges
            .iter()
            .map(|&(source, target)| (target, source))
            .collect();
        Graph {
            successors: BlockLists::new(block_count, &edges),
            predecessors: BlockLists::new(block_count, &reversed),
            has_cycle: edges
                .iter()
                .any(|&(source, target)| ranks[target] <= ranks[source]),
            order,
            block_count,
            ranks,
        }
    }

    #[cfg(debug_assertions)]
    pub(crate) fn has_edges_of(&self, other: &Graph) -> bool {
        self.order == other.order && self.successors == other.successors
    }

    /// The length of a side table by block.
    pub fn block_count(&self) -> usize {
        self.block_count
    }

    pub fn reverse_post_order(&self) -> &[BlockId] {
        &self.order
    }

    /// A block's place in the reverse post-order, if it is reachable.
    pub fn rank(&self, block: BlockId) -> Option<u32> {
        self.ranks[block]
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
}

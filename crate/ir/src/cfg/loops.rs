//! Natural loops and how they nest. A loop is known by its header. A cycle with several entries is
//! no loop.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::dominators::Dominators;
use super::graph::Graph;
use crate::ids::BlockId;

#[derive(Clone, Copy, Default)]
struct Member {
    /// The innermost loop around the block, other than one that it heads.
    enclosing: Option<BlockId>,
    is_header: bool,
    /// The blocks are numbered so that those of a loop are `size` in a row from its header's
    /// `start`.
    start: u32,
    size: u32,
}

pub struct Loops {
    members: SecondaryMap<BlockId, Member>,
}

impl Loops {
    pub(super) fn find(graph: &Graph, dominators: &Dominators) -> Loops {
        let mut members = SecondaryMap::<BlockId, Member>::new();
        // A union-find forest. It leads from each block to the header of its outermost loop so
        // far, so that an inner loop is crossed in one step.
        let mut leaders = SecondaryMap::new();
        let mut pending = Vec::new();
        for &header in graph.order.iter().rev() {
            let sources = graph.retreating_predecessors(header).iter();
            let latches = sources.filter(|&&source| dominators.dominates(header, source));
            pending.extend(latches);
            members[header].is_header = !pending.is_empty();
            members[header].size = 1;
            while let Some(block) = pending.pop() {
                let block = find_leader(&mut leaders, block);
                if block != header {
                    leaders[block] = Some(header);
                    members[block].enclosing = Some(header);
                    members[header].size += members[block].size;
                    pending.extend_from_slice(graph.predecessors(block));
                }
            }
        }
        let mut loops = Loops { members };
        loops.number_blocks(graph);
        loops
    }

    /// Gives each block its `start`. They count from 1, so that an unreachable block is in no loop.
    fn number_blocks(&mut self, graph: &Graph) {
        let mut next_inside = SecondaryMap::<BlockId, u32>::new();
        let mut next_outside = 1;
        for &block in &graph.order {
            let member = &mut self.members[block];
            let next = match member.enclosing {
                Some(header) => &mut next_inside[header],
                None => &mut next_outside,
            };
            member.start = *next;
            *next += member.size;
            next_inside[block] = member.start + 1;
        }
    }

    /// The innermost loop that holds `block`, which for a header is its own.
    pub fn innermost(&self, block: BlockId) -> Option<BlockId> {
        let member = self.members[block];
        if member.is_header {
            Some(block)
        } else {
            member.enclosing
        }
    }

    /// The loop around that of `header`.
    pub fn parent(&self, header: BlockId) -> Option<BlockId> {
        self.members[header].enclosing
    }

    /// Whether `block` is in the loop of `header`, at any depth.
    pub fn contains(&self, header: BlockId, block: BlockId) -> bool {
        let Member { start, size, .. } = self.members[header];
        (start..start + size).contains(&self.members[block].start)
    }

    /// For each block, by its index, the outermost loop that holds it.
    pub fn outermost(&self, graph: &Graph) -> Vec<Option<BlockId>> {
        let mut outermost = vec![None; graph.block_count()];
        for &block in &graph.order {
            outermost[block.index()] = match self.parent(block) {
                Some(header) => outermost[header.index()],
                None => self.innermost(block),
            };
        }
        outermost
    }

    /// The outermost loops that no edge leaves.
    pub fn endless(&self, graph: &Graph) -> Vec<BlockId> {
        let outermost = self.outermost(graph);
        let mut headers = Vec::new();
        let mut has_exit = EntitySet::new();
        for &block in &graph.order {
            let Some(header) = outermost[block.index()] else {
                continue;
            };
            if header == block {
                headers.push(header);
            }
            let is_outside = |&target: &BlockId| !self.contains(header, target);
            if graph.successors(block).iter().any(is_outside) {
                has_exit.insert(header);
            }
        }
        headers.retain(|&header| !has_exit.contains(header));
        headers
    }
}

/// The root of `block` in a union-find forest. It halves the path on the way.
fn find_leader(
    leaders: &mut SecondaryMap<BlockId, Option<BlockId>>,
    mut block: BlockId,
) -> BlockId {
    while let Some(parent) = leaders[block] {
        let next = leaders[parent].unwrap_or(parent);
        leaders[block] = Some(next);
        block = next;
    }
    block
}

//! A graph of blocks, with the analyses that are computed from it on demand.

use std::ops::Deref;
use std::sync::OnceLock;

use super::dominators::Dominators;
use super::graph::Graph;
use super::loops::Loops;
use crate::ids::BlockId;

/// A function's [`Graph`], which keeps its dominators and loops once they are asked for.
/// `Body::cfg` gives it.
pub struct Cfg {
    graph: Graph,
    dominators: OnceLock<Dominators>,
    loops: OnceLock<Loops>,
}

impl Deref for Cfg {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl Cfg {
    pub(crate) fn new<I: DoubleEndedIterator<Item = BlockId>>(
        entry: Option<BlockId>,
        block_count: usize,
        successors: impl Fn(BlockId) -> I,
    ) -> Cfg {
        Cfg {
            graph: Graph::new(entry, block_count, successors),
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

    /// An edge that closes a cycle with several entries. There is none if the graph is reducible.
    pub fn irreducible_edge(&self) -> Option<(BlockId, BlockId)> {
        for &target in self.reverse_post_order() {
            for &source in self.retreating_predecessors(target) {
                if !self.dominators().dominates(target, source) {
                    return Some((source, target));
                }
            }
        }
        None
    }
}

impl Loops {
    /// Finds the loops anew. [`Cfg::loops`] finds them only once.
    pub fn new(cfg: &Cfg) -> Loops {
        Loops::find(cfg, cfg.dominators())
    }
}

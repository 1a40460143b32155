//! Lists the blocks of loops.

use ir::cfg::Cfg;
use ir::{BlockId, Body, InstId, SecondaryMap};
use rustc_hash::FxHashSet;

/// One natural loop, as it was when it was found.
pub struct Loop {
    pub header: BlockId,
    /// In reverse post-order, with those of the loops inside it.
    pub blocks: Vec<BlockId>,
    /// The last block in reverse post-order that enters the loop.
    pub last_entering: BlockId,
    members: FxHashSet<BlockId>,
}

impl Loop {
    /// The loop of `header`. It takes time for each of the loop's blocks.
    pub fn of(cfg: &Cfg, header: BlockId) -> Loop {
        let mut members = FxHashSet::from_iter([header]);
        let mut blocks = vec![header];
        let (mut pending, entering): (Vec<_>, Vec<_>) = cfg
            .predecessors(header)
            .iter()
            .partition(|&&source| cfg.loops().contains(header, source));
        while let Some(block) = pending.pop() {
            if members.insert(block) {
                blocks.push(block);
                pending.extend(cfg.predecessors(block));
            }
        }
        blocks.sort_by_key(|&block| cfg.rank(block));
        Loop {
            header,
            blocks,
            last_entering: entering.last().copied().unwrap_or(header),
            members,
        }
    }

    /// Counts a block after the loop as one of its own.
    pub fn add(&mut self, block: BlockId) {
        self.members.insert(block);
        self.blocks.push(block);
    }

    pub fn contains(&self, block: BlockId) -> bool {
        self.members.contains(&block)
    }

    pub fn insts<'a>(&'a self, body: &'a Body) -> impl Iterator<Item = InstId> + 'a {
        self.blocks
            .iter()
            .flat_map(|&block| body.block_insts(block))
    }

    /// Whether an edge from `block` leaves the loop.
    pub fn is_left_from(&self, body: &Body, block: BlockId) -> bool {
        body.successors(block).any(|target| !self.contains(target))
    }
}

/// The headers of all loops, each after that of the loop around it.
pub fn headers(cfg: &Cfg) -> impl DoubleEndedIterator<Item = BlockId> + '_ {
    let blocks = cfg.reverse_post_order().iter().copied();
    blocks.filter(|&block| {
        !cfg.retreating_predecessors(block).is_empty()
            && cfg.loops().innermost(block) == Some(block)
    })
}

/// The blocks of each loop that `header_of` puts blocks in. Loops and blocks come in reverse
/// post-order, so each list starts with its header. `header_of` is asked in that order too.
pub fn group_blocks(
    cfg: &Cfg,
    mut header_of: impl FnMut(BlockId) -> Option<BlockId>,
) -> Vec<Vec<BlockId>> {
    let mut groups: Vec<Vec<BlockId>> = Vec::new();
    let mut group_of_header = SecondaryMap::new();
    for &block in cfg.reverse_post_order() {
        match header_of(block) {
            Some(header) if header == block => {
                group_of_header[header] = groups.len();
                groups.push(vec![header]);
            }
            Some(header) => groups[group_of_header[header]].push(block),
            None => {}
        }
    }
    groups
}

//! Natural loops and how they nest. A loop is known by its header. A cycle with several entries is
//! no loop.

use super::{BlockId, Cfg};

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
    members: Vec<Member>,
    headers: Vec<BlockId>,
}

impl Loops {
    pub fn new(cfg: &Cfg) -> Loops {
        let dominators = cfg.dominators();
        let mut members = vec![Member::default(); cfg.block_count()];
        // Each block's way to the header of the outermost loop found so far, so that an inner loop
        // is crossed at once.
        let mut leaders: Vec<_> = (0..members.len()).map(BlockId::new).collect();
        let mut pending = Vec::new();
        for &header in cfg.order.iter().rev() {
            pending.extend(
                cfg.retreating_predecessors(header)
                    .iter()
                    .filter(|&&b| dominators.dominates(header, b)),
            );
            members[header.index()] = Member {
                is_header: !pending.is_empty(),
                size: 1,
                ..Member::default()
            };
            while let Some(block) = pending.pop() {
                let block = find_leader(&mut leaders, block);
                if block != header {
                    (leaders[block.index()], members[block.index()].enclosing) =
                        (header, Some(header));
                    members[header.index()].size += members[block.index()].size;
                    pending.extend_from_slice(cfg.predecessors(block));
                }
            }
        }
        let (mut next_inside, mut next_outside) = (vec![0; members.len()], 1);
        for &block in &cfg.order {
            let member = &mut members[block.index()];
            let next = member
                .enclosing
                .map_or(&mut next_outside, |header| &mut next_inside[header.index()]);
            member.start = std::mem::replace(next, *next + member.size);
            next_inside[block.index()] = member.start + 1;
        }
        let headers = cfg
            .order
            .iter()
            .copied()
            .filter(|block| members[block.index()].is_header)
            .collect();
        Loops { members, headers }
    }

    #[inline]
    fn member(&self, block: BlockId) -> Member {
        self.members.get(block.index()).copied().unwrap_or_default()
    }

    /// The innermost loop that holds `block`, which for a header is its own.
    pub fn innermost(&self, block: BlockId) -> Option<BlockId> {
        if self.member(block).is_header {
            Some(block)
        } else {
            self.member(block).enclosing
        }
    }

    /// The loop around that of `header`.
    pub fn parent(&self, header: BlockId) -> Option<BlockId> {
        self.member(header).enclosing
    }

    /// Whether `block` is in the loop of `header`, at any depth.
    pub fn contains(&self, header: BlockId, block: BlockId) -> bool {
        self.member(block)
            .start
            .wrapping_sub(self.member(header).start)
            < self.member(header).size
    }

    /// For each block, the outermost loop that holds it.
    pub fn outermost(&self, cfg: &Cfg) -> Vec<Option<BlockId>> {
        let mut outermost = vec![None; self.members.len()];
        for &block in &cfg.order {
            outermost[block.index()] = self
                .parent(block)
                .map_or(self.innermost(block), |header| outermost[header.index()]);
        }
        outermost
    }

    /// The outermost loops that no edge leaves.
    pub fn endless(&self, cfg: &Cfg) -> Vec<BlockId> {
        let (outermost, mut has_exit) = (self.outermost(cfg), vec![false; self.members.len()]);
        for &block in &cfg.order {
            if let Some(top) = outermost[block.index()] {
                has_exit[top.index()] |= cfg
                    .successors(block)
                    .iter()
                    .any(|&target| !self.contains(top, target));
            }
        }
        self.headers
            .iter()
            .copied()
            .filter(|&top| self.parent(top).is_none() && !has_exit[top.index()])
            .collect()
    }
}

fn find_leader(leaders: &mut [BlockId], mut block: BlockId) -> BlockId {
    while leaders[block.index()] != block {
        leaders[block.index()] = leaders[leaders[block.index()].index()];
        block = leaders[block.index()];
    }
    block
}

//! Removes edges and blocks, for the passes that change control flow.

use ir::*;

/// The blocks that have lost edges. Their phis are mended once, however many edges went.
pub struct LostEdges {
    has_lost: Vec<bool>,
    losers: Vec<BlockId>,
    /// Edges from each block to the one being mended; all zero otherwise.
    edge_counts: Vec<u32>,
}

impl LostEdges {
    /// For the blocks that there are now.
    pub fn new(body: &Body) -> LostEdges {
        let count = body.block_count();
        LostEdges {
            has_lost: vec![false; count],
            losers: Vec::new(),
            edge_counts: vec![0; count],
        }
    }

    pub fn has_lost(&self, block: BlockId) -> bool {
        self.has_lost[block.index()]
    }

    /// Call it before taking edges from the terminator of `block`.
    pub fn may_lose_from(&mut self, body: &Body, block: BlockId) {
        for target in body.successors(block) {
            if !std::mem::replace(&mut self.has_lost[target.index()], true) {
                self.losers.push(target);
            }
        }
    }

    /// Makes `block` go to `target` alone, which is one of its successors. Of the hints, only that
    /// for a loop stays.
    pub fn jump(
        &mut self,
        Builder { module, body, .. }: &mut Builder,
        block: BlockId,
        target: BlockId,
    ) {
        let Some(terminator) = body.terminator(block) else {
            return;
        };
        self.may_lose_from(body, block);
        body.set_operands(terminator, &[target.into()]);
        body.set_op(terminator, Op::Br);
        let hint = module.attachment(body[terminator].attachments, "llvm.loop");
        body.set_attachments(
            terminator,
            module.with_attachment(AttachmentsId::NONE, "llvm.loop", hint),
        );
    }

    pub fn erase_block(&mut self, body: &mut Body, block: BlockId) {
        self.may_lose_from(body, block);
        body.erase_block(block);
    }

    /// Erases the blocks that the entry does not reach, and gives the others in reverse post-order.
    pub fn erase_unreachable(&mut self, body: &mut Body) -> Vec<BlockId> {
        let cfg = body.cfg();
        for block in body
            .blocks()
            .filter(|&block| !cfg.is_reachable(block))
            .collect::<Vec<_>>()
        {
            self.erase_block(body, block);
        }
        self.mend_all(body);
        cfg.reverse_post_order().to_vec()
    }

    /// Takes from the phis of `block` the values of the edges that are gone.
    pub fn mend(&mut self, body: &mut Body, block: BlockId) {
        if !std::mem::take(&mut self.has_lost[block.index()]) {
            return;
        }
        let sources: Vec<_> = body.predecessors(block).collect();
        for phi in body.phis(block).collect::<Vec<_>>() {
            sources
                .iter()
                .for_each(|source| self.edge_counts[source.index()] += 1);
            let mut kept = Values::new();
            for (value, source) in body.incoming(phi) {
                if let Some(fewer) = self.edge_counts[source.index()].checked_sub(1) {
                    self.edge_counts[source.index()] = fewer;
                    kept.extend([value, source.into()]);
                }
            }
            body.set_operands(phi, &kept);
        }
    }

    /// Mends every block, and gives those that needed it.
    pub fn mend_all(&mut self, body: &mut Body) -> Vec<BlockId> {
        let mut losers = std::mem::take(&mut self.losers);
        losers.retain(|&block| self.has_lost(block));
        losers.iter().for_each(|&block| self.mend(body, block));
        losers
    }
}

/// Erases the blocks that the entry does not reach, and gives the others in reverse post-order.
pub fn erase_unreachable(body: &mut Body) -> Vec<BlockId> {
    LostEdges::new(body).erase_unreachable(body)
}

/// The one block that a conditional branch or a switch can go to, if there is one.
pub fn certain_target(module: &Module, body: &Body, terminator: InstId) -> Option<BlockId> {
    let is_known = |value| module.as_int(value).is_some() || module.is_undefined(value);
    let target = match (body[terminator].op, body.operands(terminator)) {
        (Op::Br, &[condition, then, otherwise]) if then == otherwise || is_known(condition) => {
            if module.as_int(condition) == Some(1) {
                then
            } else {
                otherwise
            }
        }
        (Op::Switch, [value, default, cases @ ..]) => {
            let mut cases = cases.chunks_exact(2);
            match is_known(*value) {
                true => cases
                    .find(|case| case[0] == *value)
                    .map_or(*default, |case| case[1]),
                false => cases.all(|case| case[1] == *default).then_some(*default)?,
            }
        }
        _ => return None,
    };
    target.as_block()
}

//! Copies a loop's first iterations in front of it.

use ir::cfg::Cfg;
use ir::{AttachmentsId, BlockId, Body, Builder, Inst, InstId, Name, Op, Position, Value, Values};
use opt::cloning::Cloner;
use opt::edges::redirect_edges;
use opt::ssa::{SsaUpdater, partition_incoming, uses_outside};
use rustc_hash::FxHashSet;

/// Peels `count` iterations off the loop whose blocks are `blocks`, header first. The uses after
/// the loop are left to `updater`.
pub fn iterations(
    builder: &mut Builder,
    cfg: &Cfg,
    updater: &mut SsaUpdater,
    blocks: &[BlockId],
    count: usize,
) {
    let peeled = Loop {
        header: blocks[0],
        blocks,
        members: blocks.iter().copied().collect(),
    };
    // A use after the loop must see whichever copy of its value ran last.
    for inst in instructions(builder.body, blocks) {
        let uses = uses_outside(builder.body, inst, |block| peeled.contains(block));
        updater.detach(builder, inst, &uses);
    }

    let predecessors = cfg.predecessors(peeled.header).iter().copied();
    let entering = predecessors.filter(|&block| !peeled.contains(block));
    let Some(mut previous) = entering.max_by_key(|&block| cfg.rank(block)) else {
        return;
    };
    for _ in 0..count {
        previous = peeled.peel(builder.body, previous);
    }
}

pub fn instructions(body: &Body, blocks: &[BlockId]) -> Vec<InstId> {
    blocks
        .iter()
        .flat_map(|&block| body.block_insts(block))
        .collect()
}

struct Loop<'a> {
    header: BlockId,
    blocks: &'a [BlockId],
    members: FxHashSet<BlockId>,
}

impl Loop<'_> {
    fn contains(&self, block: BlockId) -> bool {
        self.members.contains(&block)
    }

    /// Puts a copy of one iteration after the block `previous`. Gives the last block of the copy
    /// that enters the loop.
    fn peel(&self, body: &mut Body, mut previous: BlockId) -> BlockId {
        let mut cloner = Cloner::default();
        let mut latch_copies = FxHashSet::default();
        let mut last_latch = previous;
        for &block in self.blocks {
            previous = body.add_block_after(previous);
            cloner.map(block, previous);
            if body.successors(block).any(|target| target == self.header) {
                latch_copies.insert(previous);
                last_latch = previous;
            }
            for original in instructions(body, &[block]) {
                self.copy_inst(body, &mut cloner, original, previous);
            }
        }
        cloner.connect(body);

        let header_copy = cloner.block(self.header);
        redirect_edges(body, self.header, |source| {
            (!self.contains(source)).then_some(header_copy)
        });
        redirect_edges(body, header_copy, |source| {
            latch_copies.contains(&source).then_some(self.header)
        });
        self.add_edges_to_phis(body, &cloner);
        last_latch
    }

    fn copy_inst(&self, body: &mut Body, cloner: &mut Cloner, original: InstId, block: BlockId) {
        let mut inst = Inst {
            name: Name::None,
            ..body[original]
        };
        let mut operands = body.operand_list(original);
        if inst.op == Op::Phi && body.block_of(original) == Some(self.header) {
            // The copy takes over the edges that enter the loop.
            let (back, entering) = partition_incoming(body, original, |from| self.contains(from));
            body.set_operands(original, &back);
            operands = entering;
        } else if inst.op.is_terminator() && operands.contains(&self.header.into()) {
            // A copy is no loop, so it has no use for a loop's hints.
            inst.attachments = AttachmentsId::NONE;
        }
        cloner.copy(body, original, &inst, operands, Position::End(block));
    }

    /// Gives the phis of the header and of the exits a value for each edge that leaves the copy.
    fn add_edges_to_phis(&self, body: &mut Body, cloner: &Cloner) {
        let mut visited = FxHashSet::default();
        let mut phis = Vec::new();
        for target in self.blocks.iter().flat_map(|&block| body.successors(block)) {
            if (target == self.header || !self.contains(target)) && visited.insert(target) {
                phis.extend(body.phis(target));
            }
        }
        for phi in phis {
            let (from_loop, _) = partition_incoming(body, phi, |from| self.contains(from));
            let copy_of = |&value: &Value| cloner.value(value);
            let from_copy: Values = from_loop.iter().map(copy_of).collect();
            body.append_operands(phi, &from_copy);
        }
    }
}

//! Redirects and removes edges, for the passes that change control flow.
//!
//! [`dxil::analysis::effects`] says which such changes are right around convergent operations.

use ir::{
    AttachmentsId, BlockId, Body, Builder, ConstId, EntitySet, InstId, Module, Op, SecondaryMap,
    Value, Values,
};

/// The attachment that holds a loop's hints. It stands on the back edge.
pub(crate) const LOOP_HINT: &str = "llvm.loop";

/// Leads each edge into `target` to the block that `new_target` gives for its source, if it gives
/// one. The phis are the caller's to mend.
pub fn redirect_edges(
    body: &mut Body,
    target: BlockId,
    new_target: impl Fn(BlockId) -> Option<BlockId>,
) {
    for found in body.uses(target).collect::<Vec<_>>() {
        if body[found.user].op != Op::Phi
            && let Some(source) = body.block_of(found.user)
            && let Some(block) = new_target(source)
        {
            body.set_operand(found.user, found.index, block);
        }
    }
}

/// A new block after `previous` that only jumps to `target`.
pub(crate) fn add_edge_block(builder: &mut Builder, previous: BlockId, target: BlockId) -> BlockId {
    let block = builder.body.add_block_after(previous);
    builder.at_end(block).branch(target);
    block
}

pub(crate) fn only_predecessor(body: &Body, block: BlockId) -> Option<BlockId> {
    let mut sources = body.predecessors(block);
    let first = sources.next()?;
    sources.next().is_none().then_some(first)
}

pub(crate) fn has_hint(body: &Body, branch: InstId) -> bool {
    body[branch].attachments != AttachmentsId::NONE
}

/// The unconditional branch that ends `block`, and its target.
pub(crate) fn jump_from(body: &Body, block: BlockId) -> Option<(InstId, BlockId)> {
    let terminator = body.terminator(block)?;
    let [target] = body.operands(terminator) else {
        return None;
    };
    Some((terminator, target.as_block()?))
}

/// Whether the phis of `block` are short enough to be read again for each edge that changes.
pub(crate) fn has_few_edges(body: &Body, block: BlockId) -> bool {
    const MAX_EDGES: usize = 16;
    body.phis(block)
        .next()
        .is_none_or(|phi| body.operands(phi).len() <= 2 * MAX_EDGES)
}

/// What a phi gets on the edge from `source`.
pub(crate) fn value_from(body: &Body, phi: InstId, source: BlockId) -> Option<Value> {
    body.incoming(phi)
        .find(|&(_, from)| from == source)
        .map(|(value, _)| value)
}

/// The blocks that have lost edges. Their phis are mended once, however many edges went.
pub struct LostEdges {
    is_stale: EntitySet<BlockId>,
    /// The stale blocks in the order that they became so, and some that are mended since.
    stale_blocks: Vec<BlockId>,
    /// The number of edges from each block to the one being mended, and otherwise all zero.
    edge_counts: SecondaryMap<BlockId, u32>,
}

impl LostEdges {
    pub fn new(body: &Body) -> LostEdges {
        LostEdges {
            is_stale: EntitySet::with_capacity(body.block_count()),
            stale_blocks: Vec::new(),
            edge_counts: SecondaryMap::new(),
        }
    }

    pub fn has_lost(&self, block: BlockId) -> bool {
        self.is_stale.contains(block)
    }

    /// Call it before taking edges from the terminator of `block`.
    pub fn may_lose_from(&mut self, body: &Body, block: BlockId) {
        for target in body.successors(block) {
            if self.is_stale.insert(target) {
                self.stale_blocks.push(target);
            }
        }
    }

    /// Makes `block` go to `target` alone, which is one of its successors. Of the hints, only that
    /// for a loop stays.
    pub fn jump(&mut self, builder: &mut Builder, block: BlockId, target: BlockId) {
        let Builder { module, body, .. } = builder;
        let Some(terminator) = body.terminator(block) else {
            return;
        };
        self.may_lose_from(body, block);
        body.set_operands(terminator, &[target.into()]);
        body.set_op(terminator, Op::Br);
        let hint = module.attachment(body[terminator].attachments, LOOP_HINT);
        let attachments = module.with_attachment(AttachmentsId::NONE, LOOP_HINT, hint);
        body.set_attachments(terminator, attachments);
    }

    pub fn erase_block(&mut self, body: &mut Body, block: BlockId) {
        self.may_lose_from(body, block);
        body.erase_block(block);
    }

    /// Erases the blocks that the entry does not reach, and gives the others in reverse post-order.
    pub fn erase_unreachable(&mut self, body: &mut Body) -> Vec<BlockId> {
        let cfg = body.cfg();
        for block in body.blocks().collect::<Vec<_>>() {
            if !cfg.is_reachable(block) {
                self.erase_block(body, block);
            }
        }
        self.mend_all(body);
        cfg.reverse_post_order().to_vec()
    }

    /// Takes from the phis of `block` the values of the edges that are gone.
    pub fn mend(&mut self, body: &mut Body, block: BlockId) {
        if !self.has_lost(block) {
            return;
        }
        self.is_stale.remove(block);
        let sources: Vec<_> = body.predecessors(block).collect();
        for phi in body.phis(block).collect::<Vec<_>>() {
            for &source in &sources {
                self.edge_counts[source] += 1;
            }
            let mut kept = Values::new();
            for (value, source) in body.incoming(phi) {
                if self.edge_counts[source] > 0 {
                    self.edge_counts[source] -= 1;
                    kept.extend([value, source.into()]);
                }
            }
            body.set_operands(phi, &kept);
        }
    }

    /// Mends every block, and gives those that needed it.
    pub fn mend_all(&mut self, body: &mut Body) -> Vec<BlockId> {
        let mut blocks = std::mem::take(&mut self.stale_blocks);
        blocks.retain(|&block| self.has_lost(block));
        for &block in &blocks {
            self.mend(body, block);
        }
        blocks
    }
}

/// Erases the blocks that the entry does not reach, and gives the others in reverse post-order.
pub fn erase_unreachable(body: &mut Body) -> Vec<BlockId> {
    LostEdges::new(body).erase_unreachable(body)
}

/// Where a conditional branch or a switch goes if it tests the integer `selector`.
pub(crate) fn target_for(
    module: &Module,
    body: &Body,
    terminator: InstId,
    selector: ConstId,
) -> Option<BlockId> {
    let number = module.as_int(selector)?;
    let target = match (body[terminator].op, body.operands(terminator)) {
        (Op::Br, &[_, then, _]) if number == 1 => then,
        (Op::Br, &[_, _, otherwise]) => otherwise,
        (Op::Switch, &[_, default, ref cases @ ..]) => {
            let (cases, _) = cases.as_chunks::<2>();
            let found = cases.iter().find(|&&[case, _]| case == selector.into());
            found.map_or(default, |&[_, target]| target)
        }
        _ => return None,
    };
    target.as_block()
}

/// The one block that the conditional branch or the switch of `block` can go to, if there is one.
pub(crate) fn certain_target(module: &Module, body: &Body, block: BlockId) -> Option<BlockId> {
    let terminator = body.terminator(block)?;
    let is_known = |value: Value| module.as_int(value).is_some() || module.is_undefined(value);
    match (body[terminator].op, body.operands(terminator)) {
        (Op::Br, &[condition, then, _]) if module.as_int(condition) == Some(1) => then.as_block(),
        (Op::Br, &[condition, then, otherwise]) if then == otherwise || is_known(condition) => {
            otherwise.as_block()
        }
        (Op::Switch, &[selector, default, ref cases @ ..]) => {
            let (cases, _) = cases.as_chunks::<2>();
            if let Some([_, target]) = cases.iter().find(|&&[case, _]| case == selector) {
                target.as_block()
            } else if is_known(selector) || cases.iter().all(|&[_, target]| target == default) {
                default.as_block()
            } else {
                None
            }
        }
        _ => None,
    }
}

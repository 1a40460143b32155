//! Puts empty blocks on edges, for the passes that give control flow DXC's shape.

use rustc_hash::FxHashMap;

use ir::cfg::Cfg;
use ir::{BlockId, Builder, InstId, Op, Position, Value};

/// Blocks that all have an edge to one target, each listed once, in reverse post-order.
pub type Sources = Vec<BlockId>;

/// The predecessors of `target`.
pub fn sources(cfg: &Cfg, target: BlockId) -> Sources {
    let mut sources = cfg.predecessors(target).to_vec();
    sources.sort_by_key(|&source| cfg.rank(source));
    sources.dedup();
    sources
}

/// Leads the edges from each group to `target` through a new block, and gives those blocks.
pub fn funnel(builder: &mut Builder, target: BlockId, groups: &[Sources]) -> Vec<BlockId> {
    let mut group_of = FxHashMap::default();
    let mut funnels = Vec::new();
    for (number, group) in groups.iter().enumerate() {
        group_of.extend(group.iter().map(|&source| (source, number)));
        let last = group[group.len() - 1];
        if let Some(branch) = builder.body.terminator(last) {
            builder.before(branch);
        }
        let block = builder.body.add_block_after(last);
        builder.at(Position::End(block)).branch(target);
        funnels.push(block);
    }
    for found in builder.body.uses(target).collect::<Vec<_>>() {
        let source = builder
            .body
            .block_of(found.user)
            .filter(|_| builder.body[found.user].op != Op::Phi);
        if let Some(&group) = source.and_then(|source| group_of.get(&source)) {
            builder
                .body
                .set_operand(found.user, found.index, funnels[group]);
        }
    }
    for phi in builder.body.phis(target).collect::<Vec<_>>() {
        split_phi(builder, phi, &group_of, &funnels);
    }
    funnels
}

/// Moves the values that come from each group into a phi of that group's funnel, unless they are
/// all one.
fn split_phi(
    builder: &mut Builder,
    phi: InstId,
    group_of: &FxHashMap<BlockId, usize>,
    funnels: &[BlockId],
) {
    let mut kept: Vec<Value> = Vec::new();
    let mut moved: Vec<Vec<Value>> = vec![Vec::new(); funnels.len()];
    for (value, source) in builder.body.incoming(phi) {
        let operands = group_of
            .get(&source)
            .map_or(&mut kept, |&group| &mut moved[group]);
        operands.extend([value, source.into()]);
    }
    for (operands, &funnel) in moved.iter().zip(funnels) {
        let mut value = operands[0];
        if operands.iter().step_by(2).any(|&other| other != value) {
            let merged = builder.phi(funnel, builder.body[phi].ty);
            builder.body.set_operands(merged, operands);
            value = merged.into();
        }
        kept.extend([value, funnel.into()]);
    }
    builder.body.set_operands(phi, &kept);
}

//! Splits a block's predecessors, for the passes that give control flow DXC's shape.
//!
//! A funnel is an empty block that several edges to one target pass through.

use ir::cfg::Cfg;
use ir::{BlockId, Builder, InstId, Values};
use rustc_hash::FxHashMap;

use crate::edges::{add_edge_block, redirect_edges};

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
        // The new branch takes the source line of the old one.
        if let Some(branch) = builder.body.terminator(last) {
            builder.before(branch);
        }
        funnels.push(add_edge_block(builder, last, target));
    }
    redirect_edges(builder.body, target, |source| {
        group_of.get(&source).map(|&group| funnels[group])
    });
    for phi in builder.body.phis(target).collect::<Vec<_>>() {
        split_phi(builder, phi, &group_of, &funnels);
    }
    funnels
}

/// Moves the values that come from each group into a phi of that group's funnel, unless they are
/// all the same.
fn split_phi(
    builder: &mut Builder,
    phi: InstId,
    group_of: &FxHashMap<BlockId, usize>,
    funnels: &[BlockId],
) {
    let mut kept = Values::new();
    let mut moved = vec![Values::new(); funnels.len()];
    for (value, source) in builder.body.incoming(phi) {
        match group_of.get(&source) {
            Some(&group) => moved[group].extend([value, source.into()]),
            None => kept.extend([value, source.into()]),
        }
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

//! Splits edges, and the predecessors of a block.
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

/// Puts a new block on the edges from `source` to `target`, and gives it. Hints stay on the
/// terminator of `source`.
pub fn split_edge(builder: &mut Builder, source: BlockId, target: BlockId) -> BlockId {
    funnel(builder, target, &[vec![source]])[0]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splitting_takes_every_edge_of_a_switch_and_mends_the_phis() {
        let text = "define i32 @f(i32 %n) {
            entry:
              switch i32 %n, label %other [ i32 1, label %end  i32 2, label %end ]
            other:
              br label %end
            end:
              %x = phi i32 [ 7, %entry ], [ 7, %entry ], [ 8, %other ]
              ret i32 %x
            }";
        let mut module = ir::text::parse(text).unwrap();
        let mut split = |builder: &mut Builder| {
            let [entry, other, end] = builder.body.blocks().collect::<Vec<_>>()[..] else {
                panic!("there are three blocks");
            };
            let middle = split_edge(builder, entry, end);
            let expected = [(builder.i32(8), other), (builder.i32(7), middle)];
            let phi = builder.body.first_inst(end).unwrap();
            assert!(builder.body.incoming(phi).eq(expected));
            assert!(builder.body.successors(entry).eq([other, middle, middle]));
            Ok(())
        };
        module.edit_bodies(&mut split).unwrap();
        ir::verify(&module).unwrap();
    }
}

//! `adce`: erases what no side effect depends on, branches and whole loops included.
//!
//! A branch is needed if it decides whether a needed instruction runs, or which value a needed phi
//! gets. Any other goes straight to the block where its arms meet. As in DXC, a loop that has a way
//! out is taken to end.
//!
//! ```text
//! for (i = 0; i < n; i++) unused += a[i];    →    nothing
//! ```

use dxil::analysis::effects::Effects;
use ir::cfg::{Cfg, Dominators};
use ir::{BlockId, Body, Builder, EntitySet, InstId, Module, Op, SecondaryMap};
use smallvec::SmallVec;
use source::Result;

use crate::dce::{erase_dead, mark_live, side_effects};
use crate::edges::{LostEdges, erase_unreachable};

pub fn run(module: &mut Module) -> Result<()> {
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        erase_unreachable(builder.body);
        let cfg = builder.body.cfg();
        let every_cycle_ends = !cfg.has_cycle()
            || (cfg.irreducible_edge().is_none() && cfg.loops().endless(&cfg).is_empty());
        if cfg.reverse_post_order().len() > 1 && every_cycle_ends {
            erase_dead_flow(builder, &effects, &cfg);
        } else {
            erase_dead(builder, &effects);
        }
        Ok(())
    })
}

fn erase_dead_flow(builder: &mut Builder, effects: &Effects, cfg: &Cfg) {
    let post_dominators = Dominators::post(cfg);
    let live = live_insts(builder, effects, cfg, &post_dominators);
    let mut lost = LostEdges::new(builder.body);
    for inst in builder.body.inst_list() {
        if live.contains(inst) {
            continue;
        }
        if !builder.body[inst].op.is_terminator() {
            builder.body.erase(inst);
        } else if let Some(block) = builder.body.block_of(inst)
            && cfg.successors(block).len() > 1
            && let Some(join) = post_dominators.parent(block)
        {
            // If the join is no successor, none of its phis is live.
            lost.jump(builder, block, join);
        }
    }
    if builder.body.has_records() {
        skip_records(builder.body, cfg, &post_dominators);
    }
    lost.erase_unreachable(builder.body);
}

/// Hands the debug records of each block that is now passed over to the place where its paths meet.
fn skip_records(body: &mut Body, old: &Cfg, post_dominators: &Dominators) {
    let new = body.cfg();
    let mut joins = SecondaryMap::<BlockId, Option<BlockId>>::new();
    for &block in post_dominators.pre_order() {
        if new.is_reachable(block) {
            joins[block] = Some(block);
        } else if let Some(join) = post_dominators.parent(block).and_then(|it| joins[it]) {
            joins[block] = Some(join);
            if old.is_reachable(block) {
                body.skip_records(block, join);
            }
        }
    }
}

fn live_insts(
    builder: &Builder,
    effects: &Effects,
    cfg: &Cfg,
    post_dominators: &Dominators,
) -> EntitySet<InstId> {
    let body = &*builder.body;
    let mut roots = side_effects(builder, effects);
    // A branch is needed for its own sake only if its arms never meet.
    roots.retain(|&inst| match body.block_of(inst) {
        Some(block) if body[inst].op.is_terminator() => post_dominators.parent(block).is_none(),
        _ => true,
    });
    let mut deciders = deciding_branches(body, cfg, post_dominators);
    mark_live(body, roots, |inst, needs| {
        if let Some(block) = body.block_of(inst) {
            needs.extend(deciders[block].drain(..));
        }
        if body[inst].op == Op::Phi {
            let sources = body.incoming(inst);
            needs.extend(sources.filter_map(|(_, source)| body.terminator(source)));
        }
    })
}

/// For each block, the branches that decide whether it runs: its control dependences.
fn deciding_branches(
    body: &Body,
    cfg: &Cfg,
    post_dominators: &Dominators,
) -> SecondaryMap<BlockId, SmallVec<[InstId; 2]>> {
    let mut deciders = SecondaryMap::<BlockId, SmallVec<[InstId; 2]>>::new();
    for &block in cfg.reverse_post_order() {
        let Some(branch) = body.terminator(block) else {
            continue;
        };
        let join = post_dominators.parent(block);
        for &target in cfg.successors(block) {
            let mut next = Some(target);
            while let Some(decided) = next
                && next != join
                && deciders[decided].last() != Some(&branch)
            {
                deciders[decided].push(branch);
                next = post_dominators.parent(decided);
            }
        }
    }
    deciders
}

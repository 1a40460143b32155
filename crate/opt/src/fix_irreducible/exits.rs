//! Gives the loops of a function that was irreducible one exit each.
//!
//! Such a function jumps out of several loops at once, to the latch of any loop around. HLSL has no
//! such jump, and dxil-spirv cannot always structure it. Here the exits of a loop meet in a hub,
//! which chooses among the old targets.

use ir::cfg::Cfg;
use ir::{BlockId, Builder, SecondaryMap};
use rustc_hash::FxHashMap;
use source::Result;

use super::hub::{Hubs, Target, set_incoming};
use crate::loops::group_blocks;
use crate::ssa::uses_outside;

/// Each level of a nest of loops takes a walk over the function. Loops above this many levels keep
/// their exits, which is valid.
const MAX_HEIGHT: usize = 16;

pub(super) fn unify(builder: &mut Builder, hubs: &mut Hubs) -> Result<()> {
    for height in 0..MAX_HEIGHT {
        let cfg = builder.body.cfg();
        let loops = loops_of_height(&cfg, height);
        if loops.is_empty() {
            break;
        }
        for blocks in loops {
            unify_loop(builder, &cfg, &blocks, hubs)?;
        }
    }
    Ok(())
}

/// The blocks of each loop that has `height` levels of loops inside it, its header first.
fn loops_of_height(cfg: &Cfg, height: usize) -> Vec<Vec<BlockId>> {
    let loops = cfg.loops();
    let is_header = |block| loops.innermost(block) == Some(block);
    let mut heights = SecondaryMap::<BlockId, usize>::new();
    for &block in cfg.reverse_post_order().iter().rev() {
        if is_header(block)
            && let Some(parent) = loops.parent(block)
        {
            heights[parent] = heights[parent].max(heights[block] + 1);
        }
    }
    let mut headers = SecondaryMap::<BlockId, Option<BlockId>>::new();
    group_blocks(cfg, |block| {
        if is_header(block) && heights[block] == height {
            headers[block] = Some(block);
        } else if let Some(parent) = loops.parent(block) {
            headers[block] = headers[parent];
        }
        headers[block]
    })
}

/// Gives one loop a single exit. Each value that is used after the loop gets a phi there, as in
/// loop-closed form.
fn unify_loop(builder: &mut Builder, cfg: &Cfg, blocks: &[BlockId], hubs: &mut Hubs) -> Result<()> {
    let is_inside = |block| cfg.loops().contains(blocks[0], block);
    let targets = exit_targets(cfg, blocks);
    if targets.len() < 2 {
        return Ok(());
    }
    let mut escaping = Vec::new();
    for &block in blocks {
        for inst in builder.body.block_insts(block) {
            if uses_outside(builder.body, inst, is_inside).is_empty() {
                continue;
            }
            // DXIL has phis of numbers alone.
            if builder
                .module
                .types
                .scalar_bits(builder.body[inst].ty)
                .is_none()
            {
                return Ok(());
            }
            escaping.push((inst, block));
        }
    }

    let hub = hubs.add(builder, "exit.hub", &targets)?;
    for (inst, home) in escaping {
        let mut uses = uses_outside(builder.body, inst, is_inside);
        uses.retain(|found| builder.body.block_of(found.user) != Some(hub.block));
        let phi = hubs.add_phi(builder, &hub, builder.body[inst].ty)?;
        for (number, edge) in hub.edges.iter().enumerate() {
            if cfg.dominators().dominates(home, edge.source) {
                set_incoming(builder, phi, number, inst.into());
            }
        }
        for found in uses {
            builder.body.set_operand(found.user, found.index, phi);
        }
    }
    Ok(())
}

fn exit_targets(cfg: &Cfg, blocks: &[BlockId]) -> Vec<Target> {
    let mut targets = Vec::new();
    let mut numbers = FxHashMap::default();
    for &source in blocks {
        for &block in cfg.successors(source) {
            if cfg.loops().contains(blocks[0], block) {
                continue;
            }
            let number = *numbers.entry(block).or_insert_with(|| {
                let sources = Vec::new();
                targets.push(Target { block, sources });
                targets.len() - 1
            });
            let sources = &mut targets[number].sources;
            if sources.last() != Some(&source) {
                sources.push(source);
            }
        }
    }
    targets
}

//! Gives the loops of a function that was irreducible one exit each.
//!
//! Such a function jumps out of several loops at once, to the latch of any loop around. HLSL has no
//! such jump, and dxil-spirv cannot always structure it. Here the exits of a loop meet in a hub,
//! which chooses among the old targets.

use rustc_hash::FxHashMap;

use super::{Entry, Hub, add_hub};
use ir::cfg::{Cfg, Loops};
use ir::{BlockId, Builder, InstId, Op, Use};
use source::Result;

/// Each level of a nest of loops takes a walk over the function. Those above this many keep their
/// exits, which is valid.
const LEVELS: usize = 16;

pub(super) fn unify(builder: &mut Builder, room: &mut usize) -> Result<()> {
    for level in 0..LEVELS {
        let cfg = builder.body.cfg();
        let loops = Loops::new(&cfg);
        let nest = loops_at(&cfg, &loops, level);
        if nest.is_empty() {
            break;
        }
        for blocks in nest {
            unify_loop(builder, &cfg, &loops, &blocks, room)?;
        }
    }
    Ok(())
}

/// The blocks of each loop that has `level` levels of loops inside it, its header first.
fn loops_at(cfg: &Cfg, loops: &Loops, level: usize) -> Vec<Vec<BlockId>> {
    let is_header = |block| loops.innermost(block) == Some(block);
    let mut levels = vec![0; cfg.block_count()];
    for &header in cfg
        .reverse_post_order()
        .iter()
        .rev()
        .filter(|&&block| is_header(block))
    {
        if let Some(parent) = loops.parent(header) {
            levels[parent.index()] = levels[parent.index()].max(levels[header.index()] + 1);
        }
    }
    let mut found: Vec<Vec<BlockId>> = Vec::new();
    let mut numbers = vec![None; cfg.block_count()];
    for &block in cfg.reverse_post_order() {
        numbers[block.index()] = if is_header(block) && levels[block.index()] == level {
            found.push(Vec::new());
            Some(found.len() - 1)
        } else {
            loops
                .parent(block)
                .and_then(|header| numbers[header.index()])
        };
        if let Some(number) = numbers[block.index()] {
            found[number].push(block);
        }
    }
    found
}

fn unify_loop(
    builder: &mut Builder,
    cfg: &Cfg,
    loops: &Loops,
    blocks: &[BlockId],
    room: &mut usize,
) -> Result<()> {
    let is_inside = |block| loops.contains(blocks[0], block);
    let targets = exit_targets(cfg, blocks, &is_inside);
    if targets.len() < 2 {
        return Ok(());
    }
    let insts = blocks
        .iter()
        .flat_map(|&block| builder.body.block_insts(block));
    let escaping: Vec<_> = insts
        .filter(|&inst| !outer_uses(builder, inst, &is_inside).is_empty())
        .collect();
    // DXIL has phis of numbers alone.
    let are_numbers = escaping.iter().all(|&inst| {
        builder
            .module
            .types
            .scalar_bits(builder.body[inst].ty)
            .is_some()
    });
    let edges: usize = targets.iter().map(|target| target.sources.len()).sum();
    let Some(less) = room
        .checked_sub(escaping.len() * edges)
        .filter(|_| are_numbers)
    else {
        return Ok(());
    };
    *room = less;

    let Hub { block: hub, edges } = add_hub(builder, "exit.hub", &targets, room)?;
    for inst in escaping {
        let mut uses = outer_uses(builder, inst, &is_inside);
        uses.retain(|found| builder.body.block_of(found.user) != Some(hub));
        let Some(home) = builder.body.block_of(inst) else {
            continue;
        };
        let ty = builder.body[inst].ty;
        let phi = builder.phi(hub, ty);
        for &(edge, source) in &edges {
            let value = if cfg.dominators().dominates(home, source) {
                inst.into()
            } else {
                builder.poison(ty)
            };
            builder.body.append_operands(phi, &[value, edge.into()]);
        }
        for found in uses {
            builder.body.set_operand(found.user, found.index, phi);
        }
    }
    Ok(())
}

fn exit_targets(cfg: &Cfg, blocks: &[BlockId], is_inside: &dyn Fn(BlockId) -> bool) -> Vec<Entry> {
    let mut targets: Vec<Entry> = Vec::new();
    let mut numbers = FxHashMap::default();
    for &source in blocks {
        for &block in cfg
            .successors(source)
            .iter()
            .filter(|&&target| !is_inside(target))
        {
            let number = *numbers.entry(block).or_insert_with(|| {
                targets.push(Entry {
                    block,
                    sources: Vec::new(),
                });
                targets.len() - 1
            });
            if targets[number].sources.last() != Some(&source) {
                targets[number].sources.push(source);
            }
        }
    }
    targets
}

/// A phi uses its value at the end of the block that the value comes from.
fn outer_uses(builder: &Builder, inst: InstId, is_inside: &dyn Fn(BlockId) -> bool) -> Vec<Use> {
    let body = &*builder.body;
    let place = |found: &Use| match body[found.user].op {
        Op::Phi => body.operand(found.user, found.index + 1).as_block(),
        _ => body.block_of(found.user),
    };
    body.uses(inst)
        .filter(|found| place(found).is_some_and(|block| !is_inside(block)))
        .collect()
}

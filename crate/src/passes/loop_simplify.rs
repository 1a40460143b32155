//! `loop-simplify`: gives each loop a preheader, one back edge, and exit blocks that only the loop leads to.
//!
//! DXC writes every loop so, and drivers rely on it: dxil-spirv can hang on a loop with several back edges. The pass needs
//! reducible control flow. It adds only empty blocks, and all back edges of a header stay in one loop, so the same lanes
//! meet in each round.
//!
//! ```text
//! a: br label %header          a:     br label %latch
//! b: br label %header     →    b:     br label %latch
//!                              latch: br label %header
//! ```

use rustc_hash::FxHashMap;

use super::Context;
use crate::diagnostic::Result;
use crate::ir::cfg::{Cfg, Loops};
use crate::ir::{BlockId, Body, Builder, InstId, Module, Op, Position, Value};

const LOOP_HINT: &str = "llvm.loop";

/// Blocks that all have an edge to one target, each listed once, in reverse post-order.
type Sources = Vec<BlockId>;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    module.edit_bodies(&mut |builder| {
        if builder.body.cfg().has_cycle() {
            super::edges::erase_unreachable(builder.body);
            add_preheaders_and_latches(builder);
            add_exit_blocks(builder);
        }
        Ok(())
    })
}

fn add_preheaders_and_latches(builder: &mut Builder) {
    let cfg = builder.body.cfg();
    let loops = Loops::new(&cfg);
    for &header in cfg.reverse_post_order() {
        if loops.innermost(header) != Some(header) {
            continue;
        }
        let (inside, outside): (Sources, Sources) =
            sources(&cfg, header).into_iter().partition(|&source| loops.contains(header, source));
        if !matches!(outside[..], [source] if cfg.successors(source).len() == 1) {
            funnel(builder, header, &[outside]);
        }
        if !matches!(inside[..], [source] if is_plain_latch(builder.body, &cfg, &loops, header, source)) {
            let hinted: Sources = inside.iter().copied().filter(|&it| loops.innermost(it) == Some(header)).collect();
            let latch = funnel(builder, header, &[inside])[0];
            move_loop_hint(builder, &hinted, latch);
        }
    }
}

/// Whether all that `source` decides is to go round the loop of `header` again or to leave it.
fn is_plain_latch(body: &Body, cfg: &Cfg, loops: &Loops, header: BlockId, source: BlockId) -> bool {
    let is_branch = body.terminator(source).is_some_and(|terminator| body[terminator].op == Op::Br);
    let edges_inside = cfg.successors(source).iter().filter(|&&target| loops.contains(header, target)).count();
    is_branch && edges_inside == 1 && loops.innermost(source) == Some(header)
}

/// A loop's hint stands on its back edge.
fn move_loop_hint(Builder { module, body, .. }: &mut Builder, sources: &[BlockId], latch: BlockId) {
    let Some(back_edge) = body.terminator(latch) else { return };
    for &source in sources {
        let Some(branch) = body.terminator(source) else { continue };
        let Some(hint) = module.attachment(body.attachments(branch), LOOP_HINT) else { continue };
        body.set_attachments(branch, module.with_attachment(body.attachments(branch), LOOP_HINT, None));
        body.set_attachments(back_edge, module.with_attachment(body.attachments(back_edge), LOOP_HINT, Some(hint)));
    }
}

fn add_exit_blocks(builder: &mut Builder) {
    let cfg = builder.body.cfg();
    let loops = Loops::new(&cfg);
    for &target in cfg.reverse_post_order() {
        let sources = sources(&cfg, target);
        let mut groups: Vec<Sources> = Vec::new();
        let mut group_of_loop = FxHashMap::default();
        for &source in &sources {
            let Some(left) = loops.innermost(source).filter(|&header| !loops.contains(header, target)) else {
                continue;
            };
            let group = *group_of_loop.entry(left).or_insert(groups.len());
            groups.resize(groups.len().max(group + 1), Vec::new());
            groups[group].push(source);
        }
        if groups.first().is_some_and(|first| first.len() < sources.len()) {
            funnel(builder, target, &groups);
        }
    }
}

fn sources(cfg: &Cfg, target: BlockId) -> Sources {
    let mut sources = cfg.predecessors(target).to_vec();
    sources.sort_by_key(|&source| cfg.rank(source));
    sources.dedup();
    sources
}

/// Leads the edges from each group to `target` through a new block, and gives those blocks.
fn funnel(builder: &mut Builder, target: BlockId, groups: &[Sources]) -> Vec<BlockId> {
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
        let source = builder.body.block_of(found.user).filter(|_| builder.body[found.user].op != Op::Phi);
        if let Some(&group) = source.and_then(|source| group_of.get(&source)) {
            builder.body.set_operand(found.user, found.index, funnels[group]);
        }
    }
    for phi in builder.body.phis(target).collect::<Vec<_>>() {
        split_phi(builder, phi, &group_of, &funnels);
    }
    funnels
}

/// Moves the values that come from each group into a phi of that group's funnel, unless they are all one.
fn split_phi(builder: &mut Builder, phi: InstId, group_of: &FxHashMap<BlockId, usize>, funnels: &[BlockId]) {
    let mut kept: Vec<Value> = Vec::new();
    let mut moved: Vec<Vec<Value>> = vec![Vec::new(); funnels.len()];
    for (value, source) in builder.body.incoming(phi) {
        let operands = group_of.get(&source).map_or(&mut kept, |&group| &mut moved[group]);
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

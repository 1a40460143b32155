//! `loop-simplify`: gives each loop a preheader, one back edge, and exit blocks that only the loop
//! leads to.
//!
//! DXC writes every loop so, and drivers rely on it: dxil-spirv can hang on a loop with several
//! back edges. The pass needs reducible control flow. It adds only empty blocks, and all back edges
//! of a header stay in one loop, so the same lanes meet in each round.
//!
//! ```text
//! a: br label %header          a:     br label %latch
//! b: br label %header     →    b:     br label %latch
//!                              latch: br label %header
//! ```

use rustc_hash::FxHashMap;

use super::funnel::{Sources, funnel, sources};
use ir::cfg::{Cfg, Loops};
use ir::{BlockId, Body, Builder, Module, Op};
use source::Result;

const LOOP_HINT: &str = "llvm.loop";

pub fn run(module: &mut Module) -> Result<()> {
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
        let (inside, outside): (Sources, Sources) = sources(&cfg, header)
            .into_iter()
            .partition(|&source| loops.contains(header, source));
        if !matches!(outside[..], [source] if cfg.successors(source).len() == 1) {
            funnel(builder, header, &[outside]);
        }
        if !matches!(inside[..], [source] if is_plain_latch(builder.body, &cfg, &loops, header, source))
        {
            let hinted: Sources = inside
                .iter()
                .copied()
                .filter(|&it| loops.innermost(it) == Some(header))
                .collect();
            let latch = funnel(builder, header, &[inside])[0];
            move_loop_hint(builder, &hinted, latch);
        }
    }
}

/// Whether all that `source` decides is to go round the loop of `header` again or to leave it.
fn is_plain_latch(body: &Body, cfg: &Cfg, loops: &Loops, header: BlockId, source: BlockId) -> bool {
    let is_branch = body
        .terminator(source)
        .is_some_and(|terminator| body[terminator].op == Op::Br);
    let edges_inside = cfg
        .successors(source)
        .iter()
        .filter(|&&target| loops.contains(header, target))
        .count();
    is_branch && edges_inside == 1 && loops.innermost(source) == Some(header)
}

/// A loop's hint stands on its back edge.
fn move_loop_hint(Builder { module, body, .. }: &mut Builder, sources: &[BlockId], latch: BlockId) {
    let Some(back_edge) = body.terminator(latch) else {
        return;
    };
    for &source in sources {
        let Some(branch) = body.terminator(source) else {
            continue;
        };
        let Some(hint) = module.attachment(body[branch].attachments, LOOP_HINT) else {
            continue;
        };
        body.set_attachments(
            branch,
            module.with_attachment(body[branch].attachments, LOOP_HINT, None),
        );
        body.set_attachments(
            back_edge,
            module.with_attachment(body[back_edge].attachments, LOOP_HINT, Some(hint)),
        );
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
            let Some(left) = loops
                .innermost(source)
                .filter(|&header| !loops.contains(header, target))
            else {
                continue;
            };
            let group = *group_of_loop.entry(left).or_insert(groups.len());
            groups.resize(groups.len().max(group + 1), Vec::new());
            groups[group].push(source);
        }
        if groups
            .first()
            .is_some_and(|first| first.len() < sources.len())
        {
            funnel(builder, target, &groups);
        }
    }
}

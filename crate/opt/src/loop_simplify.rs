//! `loop-simplify`: gives each loop a preheader, one back edge, and exit blocks that only the loop
//! leads to.
//!
//! DXC writes every loop so, and drivers rely on it: dxil-spirv can hang on a loop with several
//! back edges. The pass needs reducible control flow. It adds only empty blocks, and all back edges
//! of a header stay in one loop, so the same lanes meet in each iteration.
//!
//! ```text
//! a: br label %header          a:     br label %latch
//! b: br label %header     →    b:     br label %latch
//!                              latch: br label %header
//! ```

use ir::cfg::Cfg;
use ir::{BlockId, Body, Builder, Module, Op};
use rustc_hash::FxHashMap;
use source::Result;

use crate::edges::{LOOP_HINT, erase_unreachable};
use crate::funnel::{Sources, funnel, sources};

pub fn run(module: &mut Module) -> Result<()> {
    module.edit_bodies(&mut |builder| {
        if builder.body.cfg().has_cycle() {
            erase_unreachable(builder.body);
            add_preheaders_and_latches(builder);
            add_exit_blocks(builder);
        }
        Ok(())
    })
}

fn add_preheaders_and_latches(builder: &mut Builder) {
    let cfg = builder.body.cfg();
    let loops = cfg.loops();
    for &header in cfg.reverse_post_order() {
        if loops.innermost(header) != Some(header) {
            continue;
        }
        let (inside, outside): (Sources, Sources) = sources(&cfg, header)
            .into_iter()
            .partition(|&source| loops.contains(header, source));

        let has_preheader = matches!(outside[..], [only] if cfg.successors(only).len() == 1);
        if !has_preheader {
            funnel(builder, header, &[outside]);
        }

        let has_latch =
            matches!(inside[..], [only] if is_plain_latch(builder.body, &cfg, header, only));
        if !has_latch {
            let latch = funnel(builder, header, std::slice::from_ref(&inside))[0];
            for source in inside {
                // The hint on a block of an inner loop is that loop's.
                if loops.innermost(source) == Some(header) {
                    move_loop_hint(builder, source, latch);
                }
            }
        }
    }
}

/// Whether all that `source` decides is to repeat the loop of `header` or to leave it.
fn is_plain_latch(body: &Body, cfg: &Cfg, header: BlockId, source: BlockId) -> bool {
    let loops = cfg.loops();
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

fn move_loop_hint(builder: &mut Builder, old_latch: BlockId, new_latch: BlockId) {
    let Builder { module, body, .. } = builder;
    if let Some(old) = body.terminator(old_latch)
        && let Some(new) = body.terminator(new_latch)
        && let Some(hint) = module.attachment(body[old].attachments, LOOP_HINT)
    {
        let without_hint = module.with_attachment(body[old].attachments, LOOP_HINT, None);
        body.set_attachments(old, without_hint);
        let with_hint = module.with_attachment(body[new].attachments, LOOP_HINT, Some(hint));
        body.set_attachments(new, with_hint);
    }
}

fn add_exit_blocks(builder: &mut Builder) {
    let cfg = builder.body.cfg();
    let loops = cfg.loops();
    for &target in cfg.reverse_post_order() {
        let sources = sources(&cfg, target);
        // The sources that leave a loop, grouped by that loop.
        let mut groups: Vec<Sources> = Vec::new();
        let mut group_of_loop = FxHashMap::default();
        for &source in &sources {
            if let Some(header) = loops.innermost(source)
                && !loops.contains(header, target)
            {
                let group = *group_of_loop.entry(header).or_insert_with(|| {
                    groups.push(Sources::new());
                    groups.len() - 1
                });
                groups[group].push(source);
            }
        }
        let is_shared_exit = groups
            .first()
            .is_some_and(|first| first.len() < sources.len());
        if is_shared_exit {
            funnel(builder, target, &groups);
        }
    }
}

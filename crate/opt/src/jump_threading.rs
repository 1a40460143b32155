//! `jump-threading`: an edge skips a block that would only pass it on.
//!
//! That is a block of phis in front of another, or one that branches on a phi which is constant on
//! this edge, as `&&` and `||` leave it. No code is copied. Skipping a branch changes where lanes
//! meet, so it is done only in a function without convergent operations.
//!
//! ```text
//! t = a ? f() : false;
//! if (t) g();             →    if (a) { if (f()) g(); }
//! ```

use dxil::analysis::effects::Effects;
use ir::cfg::Cfg;
use ir::{BlockId, Body, Builder, InstId, Module, Op, Position, Value};
use source::Result;

use crate::diamonds::Fork;
use crate::edges::{LostEdges, has_few_edges, has_hint, jump_from, value_from};

pub fn run(module: &mut Module) -> Result<()> {
    if module
        .bodies()
        .all(|(_, body)| body.blocks().nth(1).is_none())
    {
        return Ok(());
    }
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        let Builder { module, body, .. } = &*builder;
        let cfg = body.cfg();
        let is_convergent = |(call, _)| effects.of_inst(module, body, call).is_convergent;
        let lanes_matter = body.all_calls().any(is_convergent);
        let mut lost = LostEdges::new(body);
        for &block in cfg.reverse_post_order().iter().skip(1).rev() {
            if is_header(&cfg, block) || !only_passes_on(builder.body, block) {
                continue;
            }
            let mut sources: Vec<_> = builder.body.predecessors(block).collect();
            sources.sort_by_key(|&source| cfg.rank(source));
            for source in sources {
                let target = match jump_from(builder.body, block) {
                    Some((_, target)) => Some(target),
                    None if lanes_matter => None,
                    None => decided_target(builder, block, source),
                };
                if let Some(target) = target.filter(|&target| !is_header(&cfg, target)) {
                    lost.may_lose_from(builder.body, source);
                    skip(builder.body, source, block, target);
                }
            }
            lost.mend(builder.body, block);
        }
        lost.erase_unreachable(builder.body);
        Ok(())
    })
}

fn is_header(cfg: &Cfg, block: BlockId) -> bool {
    !cfg.retreating_predecessors(block).is_empty()
}

/// Whether `block` has phis and a plain branch alone, and only its own edges use the phis.
fn only_passes_on(body: &Body, block: BlockId) -> bool {
    let Position::Before(branch) = body.after_phis(block) else {
        return false;
    };
    let is_local = |phi: InstId| {
        body.uses(phi).all(|found| {
            found.user == branch
                || (body[found.user].op == Op::Phi
                    && body.operand(found.user, found.index + 1) == block.into())
        })
    };
    body[branch].op == Op::Br
        && !has_hint(body, branch)
        && has_few_edges(body, block)
        && body.phis(block).all(is_local)
}

/// What `value` is at the end of `block`, for a thread that came from `source`.
fn translate(body: &Body, value: Value, block: BlockId, source: BlockId) -> Option<Value> {
    match value.as_inst() {
        Some(phi) if body.block_of(phi) == Some(block) => value_from(body, phi, source),
        _ => Some(value),
    }
}

fn decided_target(builder: &Builder, block: BlockId, source: BlockId) -> Option<BlockId> {
    let fork = Fork::of(builder.body, block)?;
    let condition = translate(builder.body, fork.condition, block, source)?;
    Some(if builder.module.as_int(condition)? == 1 {
        fork.then
    } else {
        fork.otherwise
    })
}

/// Leads the edge from `source` to `block` on to `target`, unless `source` has one there already.
fn skip(body: &mut Body, source: BlockId, block: BlockId, target: BlockId) {
    let Some(branch) = body
        .terminator(source)
        .filter(|&branch| body[branch].op == Op::Br)
    else {
        return;
    };
    let operands = body.operands(branch);
    let Some(edge) = operands.iter().position(|&operand| operand == block.into()) else {
        return;
    };
    if operands.contains(&target.into()) || !has_few_edges(body, target) {
        return;
    }
    let incoming = |phi| {
        Some((
            phi,
            translate(body, value_from(body, phi, block)?, block, source)?,
        ))
    };
    let Some(values) = body.phis(target).map(incoming).collect::<Option<Vec<_>>>() else {
        return;
    };
    for (phi, value) in values {
        body.add_incoming(phi, value, source);
    }
    body.skip_records(block, target);
    body.set_operand(branch, edge, target);
}

//! `licm`: moves in front of a loop what each of its iterations computes alike.
//!
//! Only arithmetic and reads of fixed cbuffer rows move, and only from blocks that every whole
//! iteration runs: each value that moves holds a register throughout the loop.
//!
//! ```text
//! for (...) sum += v[i] * (a * b);    →    t = a * b; for (...) sum += v[i] * t;
//! ```

use std::iter::successors;

use dxil::DxOp;
use dxil::analysis::effects::Effects;
use ir::cfg::Cfg;
use ir::{BlockId, Body, Builder, InstId, Module, Op};
use source::{Result, limits};

pub fn run(module: &mut Module) -> Result<()> {
    if !module.bodies().any(|(_, body)| body.cfg().has_cycle()) {
        return Ok(());
    }
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        let cfg = builder.body.cfg();
        for &block in cfg.reverse_post_order() {
            hoist_from(builder, &effects, &cfg, block);
        }
        Ok(())
    })
}

fn hoist_from(builder: &mut Builder, effects: &Effects, cfg: &Cfg, block: BlockId) {
    let first = way_out(cfg, block);
    let ways_out: Vec<_> = successors(first, |way| way_out(cfg, way.before))
        .take(limits::NESTING as usize)
        .collect();
    let mut cursor = first.and(builder.body.first_inst(block));
    while let Some(inst) = builder.body.step(&mut cursor) {
        let body = &*builder.body;
        let left = ways_out
            .iter()
            .take_while(|way| is_invariant(body, cfg, way.header, inst));
        if let Some(outermost) = left.last()
            && can_move(builder, effects, inst)
        {
            builder
                .body
                .place(inst, builder.body.before_terminator(outermost.before));
        }
    }
}

/// A loop, and the block in front of it.
#[derive(Clone, Copy)]
struct WayOut {
    header: BlockId,
    before: BlockId,
}

/// The way out of the innermost loop around `block`, if every whole iteration runs the block.
fn way_out(cfg: &Cfg, block: BlockId) -> Option<WayOut> {
    let (loops, dominators) = (cfg.loops(), cfg.dominators());
    let header = loops.innermost(block)?;
    let before = dominators.parent(header)?;
    let mut latches = cfg.retreating_predecessors(header).iter();
    let always_runs = latches.all(|&latch| dominators.dominates(block, latch));
    // The block in front may lie in an earlier loop.
    (always_runs && loops.innermost(before) == loops.parent(header))
        .then_some(WayOut { header, before })
}

fn is_invariant(body: &Body, cfg: &Cfg, header: BlockId, inst: InstId) -> bool {
    let mut homes = body
        .operands(inst)
        .iter()
        .filter_map(|operand| body.block_of(operand.as_inst()?));
    homes.all(|home| !cfg.loops().contains(header, home))
}

fn can_move(builder: &Builder, effects: &Effects, inst: InstId) -> bool {
    let Builder { module, body, .. } = builder;
    let op = effects
        .intrinsics()
        .called_by(body, inst)
        .and_then(|intrinsic| intrinsic.dx_op());
    match (body[inst].op, body.operands(inst)) {
        (Op::Call { .. }, &[_, row]) if op == Some(DxOp::CBufferLoadLegacy) => {
            row.as_const().is_some()
        }
        _ => effects.of_inst(module, body, inst).is_speculatable,
    }
}

//! `dxil-unroll-offsets`: unrolls the loops that compute a texture operation's offset.
//!
//! Before shader model 6.7 an offset must be a constant, and unoptimized code still has the loop
//! that `[unroll]` marks. The trip count is not worked out: iterations are peeled off and folded
//! until the loop is gone.
//!
//! ```text
//! for (i = -1; i <= 1; i++)                 three samples,
//!   sum += t.Sample(s, uv, int2(i, 0));  →  at -1, 0 and 1
//! ```

mod peel;

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::target;
use ir::{BlockId, Body, Builder, EntitySet, Module};
use opt::edges::erase_unreachable;
use opt::manager::{Changed, Group, run_pass};
use opt::ssa::SsaUpdater;
use opt::{dce, instcombine, simplifycfg, sroa};
use source::Result;

use crate::Context;
use crate::op_lower::constant_offset_argument;

/// How many iterations of a loop are peeled before the copies are folded.
const PEEL_COUNT: usize = 8;
/// How often to peel and fold. An offset has 256 values at most, and each level of a nest takes a
/// few turns of its own.
const MAX_PEELINGS: usize = 36;
/// Peeling never ends a loop whose trip count is unknown, so it gives up once it has used this
/// fraction of the module's budget. The validator then reports the offset, which is the real fault.
const BUDGET_DIVISOR: usize = 24;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let needs_constants = target::shader_model(module).is_ok_and(|model| model.minor < 7);
    if !needs_constants || module.has_typed_pointers {
        return Ok(());
    }
    let mut allowance = module.budget.limit / BUDGET_DIVISOR;
    let mut fold = Group::once()
        .then("sroa", sroa::run)
        .then("instcombine", instcombine::run)
        .then("sroa", sroa::run)
        .then("instcombine", instcombine::run)
        .then("simplifycfg", simplifycfg::run)
        .then("dce", dce::run);
    let peel_and_fold = |module: &mut Module| {
        let intrinsics = Intrinsics::of(module);
        let peeled = run_pass(module, "loop-peel", |module| {
            module.edit_bodies(&mut |builder| peel_loops(builder, &intrinsics, &mut allowance))
        })?;
        if peeled == Changed::Yes {
            fold.run(module)?;
        }
        Ok(())
    };
    Group::repeating(MAX_PEELINGS)
        .then("dxil-unroll-offsets", peel_and_fold)
        .run(module)?;
    Ok(())
}

/// Peels each loop around a computed offset, as far as `allowance` has instructions left.
fn peel_loops(builder: &mut Builder, intrinsics: &Intrinsics, allowance: &mut usize) -> Result<()> {
    let cfg = builder.body.cfg();
    let mut updater = SsaUpdater::default();
    let mut has_peeled = false;
    for blocks in loops_with_offsets(builder.body, intrinsics) {
        let size = peel::instructions(builder.body, &blocks).len();
        let Some(left) = allowance.checked_sub(size * PEEL_COUNT) else {
            break;
        };
        *allowance = left;
        peel::iterations(builder, &cfg, &mut updater, &blocks, PEEL_COUNT);
        has_peeled = true;
    }
    if has_peeled {
        erase_unreachable(builder.body);
        updater.finish(builder)?;
    }
    Ok(())
}

/// The blocks of each outermost loop around a computed offset, header first.
fn loops_with_offsets(body: &Body, intrinsics: &Intrinsics) -> Vec<Vec<BlockId>> {
    let cfg = body.cfg();
    let outermost = cfg.loops().outermost(&cfg);
    let takes_offset = |intrinsic: Intrinsic| constant_offset_argument(intrinsic).is_some();
    let mut headers = EntitySet::new();
    for (call, intrinsic) in intrinsics.calls(body, &takes_offset) {
        if let Some(position) = constant_offset_argument(intrinsic)
            && let Some(offset) = body.call_args(call).get(position)
            && offset.as_const().is_none()
            && let Some(block) = body.block_of(call)
            && let Some(header) = outermost[block.index()]
        {
            headers.insert(header);
        }
    }
    opt::loops::group_blocks(&cfg, |block| {
        outermost[block.index()].filter(|&header| headers.contains(header))
    })
}

//! `dxil-unroll-offsets`: unrolls the loops that compute a texture operation's offset.
//!
//! Before shader model 6.7 an offset must be a constant, and unoptimized code still has the loop
//! that `[unroll]` marks. The trip count is not worked out: rounds are peeled off and folded until
//! the loop is gone.
//!
//! ```text
//! for (i = -1; i <= 1; i++) sum += t.Sample(s, uv, int2(i, 0));  =>  three samples, at -1, 0 and 1
//! ```

mod peel;

use super::Context;
use super::op_lower::constant_offset_argument;
use dxil::analysis::intrinsics::Intrinsics;
use dxil::analysis::target;
use ir::cfg::Loops;
use ir::*;
use opt::dce;
use opt::instcombine;
use opt::simplifycfg;
use opt::sroa;
use source::Result;
use source::limits;

/// The rounds of a loop that are peeled between two foldings.
const PEELED: usize = 8;
/// The foldings. An offset has 256 values at most, and each level of a nest takes a few foldings of
/// its own.
const FOLDINGS: usize = 36;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let needs_constants = target::shader_model(module).is_ok_and(|model| model.minor < 7);
    let intrinsics = Intrinsics::of(module);
    if !needs_constants
        || module.has_typed_pointers
        || !intrinsics.any(&|it| constant_offset_argument(it).is_some())
    {
        return Ok(());
    }
    let mut room = limits::UNROLLED_INSTRUCTIONS;
    for _ in 0..FOLDINGS {
        let (before, intrinsics) = (room, Intrinsics::of(module));
        module.edit_bodies(&mut |builder| {
            for blocks in loops_with_offsets(builder.body, &intrinsics) {
                let size: usize = blocks
                    .iter()
                    .map(|&block| builder.body.block_insts(block).count())
                    .sum();
                // What stays in a loop is the validator's to report.
                let Some(left) = room.checked_sub(size * PEELED) else {
                    break;
                };
                room = left;
                peel::rounds(builder, &blocks, PEELED);
            }
            Ok(())
        })?;
        if room == before {
            break;
        }
        for pass in [
            sroa::run,
            instcombine::run,
            sroa::run,
            instcombine::run,
            simplifycfg::run,
            dce::run,
        ] {
            pass(module)?;
        }
    }
    Ok(())
}

/// The blocks of each outermost loop around a computed offset, header first.
fn loops_with_offsets(body: &Body, intrinsics: &Intrinsics) -> Vec<Vec<BlockId>> {
    let mut calls = intrinsics.calls(body, &|intrinsic| {
        constant_offset_argument(intrinsic).is_some()
    });
    calls.retain(|&(call, intrinsic)| {
        let offset =
            constant_offset_argument(intrinsic).and_then(|at| body.call_args(call).get(at));
        offset.is_some_and(|offset| offset.as_const().is_none())
    });
    if calls.is_empty() {
        return Vec::new();
    }
    let cfg = body.cfg();
    let loops = Loops::new(&cfg);
    let outermost = loops.outermost(&cfg);
    let mut members = vec![None; cfg.block_count()];
    for header in calls
        .iter()
        .filter_map(|&(call, _)| outermost[body.block_of(call)?.index()])
    {
        members[header.index()] = Some(Vec::new());
    }
    for &block in cfg.reverse_post_order() {
        outermost[block.index()]
            .and_then(|header| members[header.index()].as_mut())
            .into_iter()
            .for_each(|list| list.push(block));
    }
    members.into_iter().flatten().collect()
}

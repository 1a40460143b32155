//! `dxil-unroll-offsets`: unrolls the loops that compute a texture operation's offset.
//!
//! Before shader model 6.7 an offset must be a constant, and unoptimized code still has the loop
//! around it. A loop with no known bound stays, and the validator then reports the offset.
//!
//! ```text
//! for (i = -1; i <= 1; i++)                 three samples,
//!   sum += t.Sample(s, uv, int2(i, 0));  →  at -1, 0 and 1
//! ```

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::target;
use ir::{Body, InstId, Module};
use opt::instcombine::Strength;
use opt::loop_unroll::{Demands, unroll};
use source::Result;

use crate::Context;
use crate::op_lower::constant_offset_argument;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let needs_constants = target::shader_model(module).is_ok_and(|model| model.minor < 7);
    if !needs_constants {
        return Ok(());
    }
    unroll(module, Strength::Basic, &|builder, effects| {
        let mut demands = Demands::default();
        for call in computed_offsets(builder.body, effects.intrinsics()) {
            demands.add_loops_around(builder.body, call);
        }
        demands
    })
}

/// The texture operations whose offset must be a constant, and is not.
fn computed_offsets(body: &Body, intrinsics: &Intrinsics) -> Vec<InstId> {
    let takes_offset = |intrinsic: Intrinsic| constant_offset_argument(intrinsic).is_some();
    let mut found = Vec::new();
    for (call, intrinsic) in intrinsics.calls(body, &takes_offset) {
        if let Some(position) = constant_offset_argument(intrinsic)
            && let Some(offset) = body.call_args(call).get(position)
            && offset.as_const().is_none()
        {
            found.push(call);
        }
    }
    found
}

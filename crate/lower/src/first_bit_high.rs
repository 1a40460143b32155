//! `dxil-first-bit-high`: gives clang 21's `firstbithigh` the meaning that it has in HLSL.
//!
//! `llvm.dx.firstbituhigh` and `firstbitshigh` count from the top bit, and HLSL counts from the
//! bottom. Since clang 22 the `hlsl.h` header reverses the count. Earlier headers do not, so
//! this pass does it for them.
//!
//! ```text
//! %n = call i32 @llvm.dx.firstbituhigh(i32 %x)  =>  %top = call i32 @llvm.dx.firstbituhigh(i32 %x)
//!                                                   %n = select (%top == -1), -1, 31 - %top
//! ```

use dxil::Dialect;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{BinaryOp, Builder, InstId, IntPredicate, Module};
use source::Result;

use crate::Context;

/// Named metadata which says that this pass has run, so that the counts in text printed after it
/// are not reversed again.
const HAS_RUN: &str = "dx.firstbithigh.turned";

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let intrinsics = Intrinsics::of(module);
    let is_first_bit_high = |intrinsic| {
        matches!(
            intrinsic,
            Intrinsic::FirstBitUHigh | Intrinsic::FirstBitSHigh
        )
    };
    let counts_from_top =
        Dialect::of(module) == Dialect::Clang21 && module.find_named_metadata(HAS_RUN).is_none();
    if !counts_from_top || !intrinsics.any(&is_first_bit_high) {
        return Ok(());
    }
    module.set_named_metadata(HAS_RUN, Vec::new());
    module.edit_bodies(&mut |builder| {
        for (call, _) in intrinsics.calls(builder.body, &is_first_bit_high) {
            reverse_count(builder, call);
        }
        Ok(())
    })
}

/// Replaces a count from the top bit by one from the bottom. All ones stays, for no bit found.
fn reverse_count(builder: &mut Builder, call: InstId) {
    let op = builder.body[call].op;
    let ty = builder.body[call].ty;
    let argument = builder.body.operand(call, 0);
    let types = &builder.module.types;
    let width = types
        .scalar_bits(types.scalar(builder.type_of(argument)))
        .unwrap_or(32);

    let from_top = builder.before(call).emit(op, ty, &[argument]);
    let top_bit = builder.int(ty, u64::from(width) - 1);
    let from_bottom = builder.binary(BinaryOp::Sub, top_bit, from_top);
    let no_bit = builder.int(ty, u64::MAX);
    let has_no_bit = builder.icmp(IntPredicate::Eq, from_top, no_bit);
    let result = builder.select(has_no_bit, no_bit, from_bottom);
    builder.replace(call, result);
}

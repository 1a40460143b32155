//! `dxil-first-bit-high`: makes `llvm.dx.firstbituhigh` and `firstbitshigh` give what HLSL's `firstbithigh` does.
//!
//! DXIL's operation counts from the top bit, and HLSL from the bottom. Since clang 22 the `hlsl.h` header turns the
//! count round. Earlier headers leave it as it is, so a result that nothing turns round is turned here.
//!
//! ```text
//! %n = call i32 @llvm.dx.firstbituhigh(i32 %x)  =>  %top = call i32 @llvm.dx.firstbituhigh(i32 %x)
//!                                                   %n = select (%top == -1), -1, 31 - %top
//! ```

use super::Context;
use crate::analysis::intrinsics::{Intrinsic, Intrinsics};
use crate::diagnostic::Result;
use crate::ir::*;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let intrinsics = Intrinsics::of(module);
    let is_wanted = |intrinsic| matches!(intrinsic, Intrinsic::FirstBitUHigh | Intrinsic::FirstBitSHigh);
    if !intrinsics.any(&is_wanted) {
        return Ok(());
    }
    module.edit_bodies(&mut |builder| {
        let mut calls = intrinsics.calls(builder.body, &is_wanted);
        // One header made them all, and the optimizer may have blurred its work on some.
        if calls.iter().any(|call| is_turned(builder.body, call.0)) {
            calls.clear();
        }
        for (call, _) in calls {
            let (ty, argument) = (builder.body[call].ty, builder.body.operand(call, 0));
            let width = builder.module.types.scalar_bits(builder.module.types.scalar(builder.type_of(argument)));
            let op = builder.body[call].op.callee().map_or(builder.body[call].op, Op::call);
            let from_top = builder.before(call).emit(op, ty, &[argument]);
            let (last, none) = (builder.int(ty, u64::from(width.unwrap_or(32)) - 1), builder.int(ty, u64::MAX));
            let from_bottom = builder.binary(BinaryOp::Sub, last, from_top);
            let is_none = builder.icmp(IntPredicate::Eq, from_top, none);
            let result = builder.select(is_none, none, from_bottom);
            builder.replace(call, result);
        }
        Ok(())
    })
}

/// Whether a select takes the count subtracted from a constant, on a comparison of the count with a constant.
fn is_turned(body: &Body, call: InstId) -> bool {
    let is_lane = |&user: &InstId| matches!(body[user].op, Op::ExtractElement | Op::ShuffleVector);
    body.users(call).filter(is_lane).chain([call]).any(|count| {
        let is_test = |condition| {
            matches!(body.definition(condition), Some((Op::ICmp(IntPredicate::Eq | IntPredicate::Ne), &[left, right]))
                if left == count.into() && right.as_const().is_some())
        };
        let subtracts =
            |&user: &InstId| body[user].op == Op::Binary(BinaryOp::Sub) && body.operand(user, 0).as_const().is_some();
        let chooses = |user: InstId| body[user].op == Op::Select && is_test(body.operand(user, 0));
        body.users(count).filter(subtracts).any(|difference| body.users(difference).any(chooses))
    })
}

//! `dxil-emulate-helper-lanes`: before shader model 6.6, which has an operation for it, a lane is a
//! helper if it covers no sample or has discarded its pixel.
//!
//! It needs every function inlined, and leaves a local variable for `sroa`.
//!
//! ```text
//! %h = call i1 @dx.op.isHelperLane.i1(i32 221)  =>  %c = load i32, ptr %coverage
//!                                                   %h = icmp eq i32 %c, 0
//! ```

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::shader_info::{shader_model, stage_of};
use dxil::{DxOp, Stage};
use ir::{Builder, IntPredicate, Module, TypeId, Value};
use source::{Code, Result, fail};

use crate::Context;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let Some(function) = module.find_function("dx.op.isHelperLane.i1") else {
        return Ok(());
    };
    let model = shader_model(module)?;
    let has_no_helpers = matches!(
        model.stage,
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry
    );
    if model.minor >= DxOp::IsHelperLane.since() && !has_no_helpers {
        return Ok(());
    }
    let intrinsics = Intrinsics::of(module);
    module.edit_bodies(&mut |builder| {
        let calls = builder.body.calls(&|callee| callee == function);
        let Some(&first) = calls.first() else {
            return Ok(());
        };
        builder.before(first);
        let variable = match stage_of(builder.module, builder.function)? {
            Some(Stage::Pixel) => Some(track(builder, &intrinsics)),
            Some(_) => None,
            None if has_no_helpers => None,
            None => {
                let message = "in an exported function, IsHelperLane needs shader model 6.6";
                return fail(Code::ShaderModel, builder.span, message);
            }
        };
        for call in calls {
            let is_helper = match variable {
                Some(variable) => {
                    let coverage = builder.before(call).load(TypeId::I32, variable);
                    builder.icmp_int(IntPredicate::Eq, coverage, 0)
                }
                None => builder.int(TypeId::I1, 0),
            };
            builder.replace(call, is_helper);
        }
        Ok(())
    })?;
    module.remove_function(function);
    Ok(())
}

/// Adds a variable that holds the samples which the lane still covers.
fn track(builder: &mut Builder, intrinsics: &Intrinsics) -> Value {
    let variable = builder.at_function_start().alloca(TypeId::I32);
    let coverage = DxOp::Coverage.call(builder, TypeId::I32, false, &[]);
    builder.store(coverage, variable);
    for (discard, _) in intrinsics.calls(builder.body, &|called| called == Intrinsic::Discard) {
        let condition = builder.body.operand(discard, 0);
        let before = builder.before(discard).load(TypeId::I32, variable);
        let none = builder.i32(0);
        let after = builder.select(condition, none, before);
        builder.store(after, variable);
    }
    variable
}

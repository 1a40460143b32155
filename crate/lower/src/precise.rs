//! `dxil-propagate-precise`: all the arithmetic that leads to a call of `llvm.dx.precise` becomes
//! precise, and the call goes.
//!
//! It follows operands, variables and the branches that choose among values. It must run before
//! any pass that folds floats.
//!
//! ```text
//! %a = fmul fast float %x, %y                   %a = fmul float %x, %y
//! %b = call float @llvm.dx.precise(float %a) =>
//! ```

use dxil::OpFunctions;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::shader_info::has_native_16_bit;
use ir::{Builder, Flags, InstId, Module, TypeId, Value};
use source::Result;

use crate::Context;
use crate::flow::Flow;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let intrinsics = Intrinsics::of(module);
    let is_mark = |intrinsic| intrinsic == Intrinsic::Precise;
    if !intrinsics.any(&is_mark) {
        return Ok(());
    }
    let operations = OpFunctions::of(module);
    module.edit_bodies(&mut |builder| {
        let calls = intrinsics.calls(builder.body, &is_mark);
        let marks: Vec<_> = calls.into_iter().map(|(call, _)| call).collect();
        if marks.is_empty() {
            return Ok(());
        }
        // Too much precision is never wrong.
        let causes = match Flow::of(builder.module, builder.body) {
            Some(flow) => flow.causes(&marks),
            None => builder.body.inst_list(),
        };
        for inst in causes {
            make_precise(builder, &operations, inst);
        }
        for mark in marks {
            let value = builder.body.operand(mark, 0);
            builder.body.replace(mark, value);
        }
        Ok(())
    })?;
    intrinsics.remove_uncalled(module, &is_mark);
    Ok(())
}

/// Instructions and intrinsics are precise by their lack of flags, and operations by an attachment.
fn make_precise(
    Builder { module, body, .. }: &mut Builder,
    operations: &OpFunctions,
    inst: InstId,
) {
    body.set_flags(inst, body[inst].flags.difference(Flags::FAST));
    // The validator refuses the attachment where an operand may have minimum precision.
    let is_narrow = |&arg: &Value| matches!(body.type_of(module, arg), TypeId::HALF | TypeId::I16);
    if operations.op(module, body, inst).is_some()
        && body[inst].ty.is_float()
        && (has_native_16_bit(module) || !body.call_args(inst).iter().any(is_narrow))
    {
        let attachments = module.with_precise(body[inst].attachments);
        body.set_attachments(inst, attachments);
    }
}

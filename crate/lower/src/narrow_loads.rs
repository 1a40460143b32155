//! `dxil-narrow-loads`: a raw buffer load asks for no lanes past the last one that is used.
//!
//! ```text
//! %v = call @dx.op.rawBufferLoad(..., i8 15, i32 4)   →   ... i8 3, i32 4)
//! %y = extractvalue %v, 1
//! ```

use dxil::{DxOp, OpFunctions};
use ir::{Builder, InstId, Module, Op, TypeId, low_bits};
use source::Result;

use crate::Context;

/// Which argument of `rawBufferLoad` is the mask.
const MASK: usize = 4;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let operations = OpFunctions::of(module);
    module.edit_bodies(&mut |builder| {
        for call in builder.body.calls(&|_| true) {
            if operations.op(builder.module, builder.body, call) == Some(DxOp::RawBufferLoad)
                && let Some(mask) = narrower_mask(builder, call)
            {
                let mask = builder.int(TypeId::I8, mask);
                builder.body.set_operand(call, MASK, mask);
            }
        }
        Ok(())
    })
}

/// The status is the fifth member, so a load whose status is used keeps every lane.
fn narrower_mask(builder: &Builder, load: InstId) -> Option<u64> {
    let Builder { module, body, .. } = builder;
    let mut last_used = 0;
    for user in body.users(load) {
        let (Op::ExtractValue, &[_, member]) = (body[user].op, body.operands(user)) else {
            return None;
        };
        last_used = last_used.max(module.as_int(member)?);
    }
    let mask = module.as_int(*body.call_args(load).get(MASK)?)?;
    let narrower = mask & low_bits(last_used as u32 + 1);
    (narrower != mask && narrower != 0).then_some(narrower)
}

//! `dxil-lower-added-intrinsics`: lowers the calls of intrinsics that someone wrote into finished
//! DXIL, by the passes that do so for any other module.
//!
//! Those that compute a value are lowered. One that needs a typed handle or a signature has no
//! meaning among DXIL's operations, and is refused.
//!
//! ```text
//! %y = call float @llvm.sin.f32(float %x)  =>  %y = call float @dx.op.unary.f32(i32 13, float %x)
//! ```

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{Builder, InstId, Module, Op, Value};
use source::{Code, Diagnostic, Result};

use crate::signatures::operations::signature_of;
use crate::{Context, common_forms, dialect, expansion, legalize, op_lower};

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    let intrinsics = Intrinsics::of(module);
    dialect::check_intrinsics(module, &intrinsics)?;
    if !intrinsics.any(&is_foreign) {
        return Ok(());
    }
    refuse_front_end_calls(module, &intrinsics)?;

    let before = module.revision();
    expansion::run(module, context)?;
    if module.revision() != before {
        // An expansion may hold whatever a front end may write.
        module.edit_bodies(&mut forward_members)?;
        legalize::run(module, context)?;
        common_forms::run(module, context)?;
    }
    op_lower::lower_values(module, &is_foreign)
}

/// Whether finished DXIL cannot keep it.
fn is_foreign(intrinsic: Intrinsic) -> bool {
    use Intrinsic::{Debug, LifetimeEnd, LifetimeStart};
    !matches!(intrinsic, Debug | LifetimeStart | LifetimeEnd)
}

fn refuse_front_end_calls(module: &Module, intrinsics: &Intrinsics) -> Result<()> {
    let needs_front_end = |intrinsic: Intrinsic| {
        intrinsic.creates_handle()
            || intrinsic.accesses_resource()
            || intrinsic.dx_op().and_then(signature_of).is_some()
    };
    for (_, body) in module.bodies() {
        if let Some(&(call, intrinsic)) = intrinsics.calls(body, &needs_front_end).first() {
            let message = format!("finished DXIL cannot call `llvm.{}`", intrinsic.name());
            let error = Diagnostic::error(Code::Intrinsic, message).at(body[call].span);
            return Err(error.help("call the `dx.op` operation in its place").into());
        }
    }
    Ok(())
}

/// An expansion puts several results together in a struct, and DXIL has no `insertvalue`. So each
/// member is taken from where it was put in.
fn forward_members(builder: &mut Builder) -> Result<()> {
    let insts = builder.body.inst_list();
    for &inst in &insts {
        if let Some(member) = inserted_member(builder, inst) {
            builder.replace(inst, member);
        }
    }
    for inst in insts.into_iter().rev() {
        let is_live = builder.body.block_of(inst).is_some();
        let is_unused = is_live && builder.body.uses(inst).next().is_none();
        if is_unused && builder.body[inst].op == Op::InsertValue {
            builder.body.erase(inst);
        }
    }
    Ok(())
}

/// The value that an `extractvalue` finds, if an `insertvalue` put it there.
fn inserted_member(builder: &Builder, extraction: InstId) -> Option<Value> {
    let body = &*builder.body;
    let (Op::ExtractValue, &[mut whole, index]) = body.definition(extraction.into())? else {
        return None;
    };
    loop {
        let (Op::InsertValue, &[earlier, member, place]) = body.definition(whole)? else {
            return None;
        };
        if place == index {
            return Some(member);
        }
        whole = earlier;
    }
}

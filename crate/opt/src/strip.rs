//! Two passes that remove what DXIL has no place for and does not need: convergence tokens and
//! hints.

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{CallSite, Module, Op, Opcodes, SecondaryMap, TypeId};
use source::Result;

/// The pass `strip-convergence-intrinsics`.
pub fn convergence(module: &mut Module) -> Result<()> {
    remove_bundles(module)?;
    erase_calls(module, &|intrinsic| {
        matches!(
            intrinsic,
            Intrinsic::ConvergenceEntry | Intrinsic::ConvergenceLoop | Intrinsic::ConvergenceAnchor
        )
    })
}

/// Removes every operand bundle, since LLVM 3.7 has none.
fn remove_bundles(module: &mut Module) -> Result<()> {
    let mut bare_sites = SecondaryMap::new();
    for id in module.call_sites.keys() {
        if !module.call_sites[id].bundles.is_empty() {
            let bare = CallSite {
                bundles: Box::default(),
                ..module.call_sites[id]
            };
            bare_sites[id] = Some(module.call_sites.intern(bare));
        }
    }
    module.edit_bodies(&mut |builder| {
        let body = &mut *builder.body;
        for call in body.inst_list_of(Opcodes::CALL) {
            if let Op::Call { callee, site, .. } = body[call].op
                && let Some(site) = bare_sites[site]
            {
                body.truncate_operands(call, body.call_args(call).len());
                body.set_op(
                    call,
                    Op::Call {
                        callee,
                        site,
                        bundled: 0,
                    },
                );
            }
        }
        Ok(())
    })
}

/// The pass `dxil-strip-hints`.
pub fn hints(module: &mut Module) -> Result<()> {
    erase_calls(module, &Intrinsic::is_hint)
}

/// A call that hands its argument back is replaced by it, and any other by zero.
fn erase_calls(module: &mut Module, is_wanted: &dyn Fn(Intrinsic) -> bool) -> Result<()> {
    let intrinsics = Intrinsics::of(module);
    if !intrinsics.any(is_wanted) {
        return Ok(());
    }
    module.edit_bodies(&mut |builder| {
        for (call, intrinsic) in intrinsics.calls(builder.body, is_wanted) {
            let ty = builder.body[call].ty;
            if ty == TypeId::VOID {
                builder.body.erase(call);
            } else if let Some(&argument) = builder.body.call_args(call).first()
                && builder.type_of(argument) == ty
                && intrinsic != Intrinsic::IsConstant
            {
                builder.body.replace(call, argument);
            } else {
                builder.body.replace(call, builder.module.const_zero(ty));
            }
        }
        Ok(())
    })?;
    intrinsics.remove_uncalled(module, is_wanted);
    Ok(())
}

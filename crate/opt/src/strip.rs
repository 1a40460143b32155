//! Three passes that remove what DXIL has no place for and does not need: debug info, convergence
//! tokens and hints.

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::*;
use source::Result;

const DEBUG_FLAGS: &[&str] = &[
    "Debug Info Version",
    "Dwarf Version",
    "CodeView",
    "debug-info-assignment-tracking",
];

/// `strip-debug-info`
pub fn debug_info(module: &mut Module) -> Result<()> {
    let symbols = &module.symbols;
    let is_debug = |name: &[u8]| name.starts_with(b"llvm.dbg.") || name.starts_with(b"dx.source.");
    module
        .named_metadata
        .retain(|named| !is_debug(symbols.bytes(named.name)));
    module.remove_module_flags(DEBUG_FLAGS);
    erase_calls(module, &|intrinsic| intrinsic == Intrinsic::Debug)?;
    if !(0..module.metadata.count()).any(|index| is_debug_node(module, MdId::new(index))) {
        return Ok(());
    }

    let mut stripped = Vec::new();
    for id in module.attachments.keys() {
        let mut pairs = module.attachments[id].to_vec();
        pairs.retain(|&(_, node)| !is_debug_node(module, node));
        stripped.push(module.attachments.intern(pairs.into()));
    }
    let headers = module.globals.values_mut().map(|global| &mut global.header);
    for header in headers.chain(
        module
            .functions
            .values_mut()
            .map(|function| &mut function.header),
    ) {
        header.attachments = stripped[header.attachments.index()];
    }
    module.edit_bodies(&mut |Builder { body, .. }| {
        for inst in body.inst_list() {
            body.set_attachments(inst, stripped[body[inst].attachments.index()]);
            if let Op::DebugRecord { .. } = body[inst].op {
                body.erase(inst);
            }
        }
        Ok(())
    })
}

fn is_debug_node(module: &Module, node: MdId) -> bool {
    matches!(module.metadata[node], Metadata::Specialized { .. })
}

/// `strip-convergence-intrinsics`. Every bundle goes, since LLVM 3.7 has none.
pub fn convergence(module: &mut Module) -> Result<()> {
    if module
        .call_sites
        .iter()
        .any(|(_, site)| !site.bundles.is_empty())
    {
        let mut bare = Vec::new();
        for id in module.call_sites.keys() {
            bare.push(module.call_sites.intern(CallSite {
                bundles: Box::default(),
                ..module.call_sites[id]
            }));
        }
        module.edit_bodies(&mut |Builder { body, .. }| {
            for inst in body.inst_list_of(Opcodes::CALL) {
                let Op::Call { callee, site, .. } = body[inst].op else {
                    continue;
                };
                body.truncate_operands(inst, body.call_args(inst).len());
                body.set_op(
                    inst,
                    Op::Call {
                        callee,
                        site: bare[site.index()],
                        bundled: 0,
                    },
                );
            }
            Ok(())
        })?;
    }
    use Intrinsic::{ConvergenceAnchor, ConvergenceEntry, ConvergenceLoop};
    erase_calls(module, &|intrinsic| {
        matches!(
            intrinsic,
            ConvergenceEntry | ConvergenceLoop | ConvergenceAnchor
        )
    })
}

/// `dxil-strip-hints`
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
            let argument = builder.body.call_args(call).first().copied();
            match argument.filter(|&argument| {
                builder.type_of(argument) == ty && intrinsic != Intrinsic::IsConstant
            }) {
                Some(argument) => builder.body.replace(call, argument),
                None if ty == TypeId::VOID => builder.body.erase(call),
                None => builder.body.replace(call, builder.module.const_zero(ty)),
            }
        }
        Ok(())
    })?;
    intrinsics.remove_uncalled(module, is_wanted);
    Ok(())
}

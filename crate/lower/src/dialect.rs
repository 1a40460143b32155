//! `dxil-normalize-dialect`: checks that the module is for DXIL, and brings what releases spell
//! differently to one form.
//!
//! Afterwards every called `llvm.*` function is a known intrinsic, and the module says whether its
//! 16-bit types are native.
//!
//! ```text
//! %old = call i32 @llvm.dx.interlocked.add(ptr %p, i32 1)  =>  %old = atomicrmw add ptr %p, i32 1 monotonic
//! ```

use super::Context;
use dxil::Dialect;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::target;
use ir::*;
use source::spelling::nearest;
use source::{Code, Diagnostic, Error, Result, Span};

const NATIVE_16_BIT: &str = "dx.nativelowprec";

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    let model = target::shader_model(module)?;
    let intrinsics = Intrinsics::of(module);
    check_intrinsics(module, &intrinsics)?;
    if model.minor >= 2 && module.module_flag(NATIVE_16_BIT).is_none() {
        settle_16_bit_mode(module, context);
    }
    respell_atomics(module, &intrinsics)
}

fn check_intrinsics(module: &Module, intrinsics: &Intrinsics) -> Result<()> {
    let is_unknown = |(id, function): (FuncId, &Function)| {
        function.body.is_none()
            && intrinsics[id].is_none()
            && module.function_name(id).starts_with("llvm.")
    };
    let mut unknown: Vec<bool> = module.functions.iter().map(is_unknown).collect();
    if !unknown.contains(&true) {
        return Ok(());
    }
    let mut errors = Vec::new();
    for (_, body) in module.bodies() {
        for (call, callee) in body.all_calls() {
            if std::mem::take(&mut unknown[callee.index()]) {
                errors.push(explain(&module.function_name(callee)).at(body[call].span));
            }
        }
    }
    Error::unless_empty(errors)
}

fn explain(name: &str) -> Diagnostic {
    if let Some(intrinsic) = Intrinsic::named(name) {
        let message = format!(
            "`{name}` is declared with types that `llvm.{}` does not take",
            intrinsic.name()
        );
        let help = format!("its signature is `{}`", intrinsic.signature());
        return Diagnostic::error(Code::Intrinsic, message).help(help);
    }
    if name.starts_with("llvm.experimental.constrained.") {
        let message =
            format!("DXIL has no rounding modes or float exceptions, which `{name}` needs");
        let help = "use the plain operation without fast-math flags, which is precise";
        return Diagnostic::error(Code::Intrinsic, message).help(help);
    }
    let stem = name.trim_start_matches("llvm.");
    let is_word =
        |part: &&str| part.bytes().all(|byte| byte.is_ascii_alphabetic()) && *part != "tdx";
    let stem = stem
        .split('.')
        .take_while(is_word)
        .collect::<Vec<_>>()
        .join(".");
    let help = match nearest(&stem, &mut Intrinsic::all().map(Intrinsic::name)) {
        Some(known) => format!("the nearest that is known is `llvm.{known}`"),
        None => "docs/input.md lists the intrinsics that DXIL can express".into(),
    };
    Diagnostic::error(Code::Intrinsic, format!("unknown intrinsic `{name}`")).help(help)
}

/// Without the module flag, `half` means minimum precision, as it does to LLVM's back end. Clang is
/// the exception: it writes `half` only for a native one, but did not always set the flag.
fn settle_16_bit_mode(module: &mut Module, context: &mut Context) {
    let Some(span) = first_half(module) else {
        return;
    };
    if Dialect::of(module).is_clang() {
        let flag = [
            module.md_i32(1),
            module.md_string(NATIVE_16_BIT),
            module.md_i32(1),
        ]
        .map(Some);
        let flag = module.metadata.node(&flag);
        module.set_named_metadata(
            "llvm.module.flags",
            [module.named_operands("llvm.module.flags"), &[flag]].concat(),
        );
    } else {
        let message =
            format!("`half` means minimum precision, since the module has no flag {NATIVE_16_BIT}");
        let remedy = format!(
            "for 16 bits, add !{{i32 1, !\"{NATIVE_16_BIT}\", i32 1}} to !llvm.module.flags; 0 keeps this"
        );
        context.warnings.push(
            Diagnostic::warning(Code::Target, message)
                .at(span)
                .help(remedy),
        );
    }
}

/// Where the module first computes or stores a `half`.
fn first_half(module: &Module) -> Option<Span> {
    module.bodies().find_map(|(_, body)| {
        let value_type = |inst: InstId| match body[inst].op {
            Op::Store { .. } => body.type_of(module, body.operand(inst, 0)),
            _ => body[inst].ty,
        };
        let first = body
            .insts()
            .find(|&inst| module.types.scalar(value_type(inst)) == TypeId::HALF)?;
        Some(body[first].span)
    })
}

fn respell_atomics(module: &mut Module, intrinsics: &Intrinsics) -> Result<()> {
    let is_atomic = |intrinsic| {
        matches!(
            intrinsic,
            Intrinsic::InterlockedAdd | Intrinsic::InterlockedOr
        )
    };
    if !intrinsics.any(&is_atomic) {
        return Ok(());
    }
    module.edit_bodies(&mut |Builder { module, body, .. }| {
        for (call, intrinsic) in intrinsics.calls(body, &is_atomic) {
            let op = if intrinsic == Intrinsic::InterlockedAdd {
                AtomicOp::Add
            } else {
                AtomicOp::Or
            };
            let atomic = Atomic {
                ordering: Ordering::Monotonic,
                scope: None,
            };
            body.truncate_operands(call, 2);
            body.set_op(
                call,
                Op::AtomicRmw {
                    op,
                    align: Align::of(module.types.size(body[call].ty)),
                    atomic,
                },
            );
        }
        Ok(())
    })?;
    intrinsics.remove_uncalled(module, &is_atomic);
    Ok(())
}

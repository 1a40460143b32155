//! `dxil-normalize-dialect`: checks that the module is for DXIL, and brings what releases spell
//! differently to one form.
//!
//! Needs: nothing.
//! Leaves: every called `llvm.*` function is a known intrinsic, the module says whether its 16-bit
//! types are native, and `!dx.memberNames` has the names of the cbuffers' members.
//!
//! ```text
//! %old = call i32 @llvm.dx.interlocked.add(ptr %p, i32 1)  =>  %old = atomicrmw add ptr %p, i32 1 monotonic
//! ```

use dxil::Dialect;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::shader_info::names::{MODULE_FLAGS, NATIVE_16_BIT};
use dxil::shader_info::{LowPrecision, shader_model};
use ir::{Align, Atomic, AtomicOp, Builder, EntitySet, InstId, Module, Op, Ordering, TypeId};
use source::spelling::nearest;
use source::{Code, Diagnostic, Error, Result, Span};

use crate::cbuffer_records::keep_member_names;
use crate::context::Context;

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    let model = shader_model(module)?;
    let intrinsics = Intrinsics::of(module);
    check_intrinsics(module, &intrinsics)?;
    if model.minor >= 2 && LowPrecision::of(module).is_none() {
        settle_16_bit_mode(module, context);
    }
    keep_member_names(module);
    respell_atomics(module, &intrinsics)
}

/// Reports the first call of each `llvm.*` function that is no known intrinsic.
pub(crate) fn check_intrinsics(module: &Module, intrinsics: &Intrinsics) -> Result<()> {
    let mut seen = EntitySet::new();
    let mut errors = Vec::new();
    for (_, body) in module.bodies() {
        for (call, callee) in body.all_calls() {
            let is_known = intrinsics[callee].is_some() || module.functions[callee].body.is_some();
            if is_known || !seen.insert(callee) {
                continue;
            }
            let name = module.function_name(callee);
            if name.starts_with("llvm.") {
                errors.push(explain(&name).at(body[call].span));
            }
        }
    }
    Error::unless_empty(errors)
}

/// Says why `name` is no intrinsic that can be called so.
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
    // The parts that spell types have digits, or are `tdx` of a handle's type.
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
        LowPrecision::Native.write(module);
    } else {
        let message =
            format!("`half` means minimum precision, since the module has no flag {NATIVE_16_BIT}");
        let remedy = format!(
            "for 16 bits, add !{{i32 1, !\"{NATIVE_16_BIT}\", i32 1}} to !{MODULE_FLAGS}; 0 keeps this"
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

/// Turns the intrinsics that only some releases have for atomics into instructions.
fn respell_atomics(module: &mut Module, intrinsics: &Intrinsics) -> Result<()> {
    let is_atomic = |intrinsic| {
        matches!(
            intrinsic,
            Intrinsic::InterlockedAdd | Intrinsic::InterlockedOr
        )
    };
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
            let align = Align::of(module.types.size(body[call].ty));
            body.truncate_operands(call, 2);
            body.set_op(call, Op::AtomicRmw { op, align, atomic });
        }
        Ok(())
    })?;
    intrinsics.remove_uncalled(module, &is_atomic);
    Ok(())
}

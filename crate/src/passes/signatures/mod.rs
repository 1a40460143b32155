//! `dxil-signatures`: gives vertex and pixel shaders their packed signatures, and scalar operations to reach them.
//!
//! Needs: the calls of `llvm.dx.load.input` and `llvm.dx.store.output` are in the entry, in the front end's order.
//! Leaves: `!dx.semantic.signatures`, packed, and `dx.op` calls among extracts and inserts for the scalarizer.
//!
//! ```text
//! %A0 = call float @llvm.dx.load.input.f32(i32 4, i32 0, i32 0, i8 0, i32 poison)   ; the second call
//! =>  %A0 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef)
//! ```

mod access;
mod lower;
mod metadata;
mod pack;
mod semantics;

pub use metadata::{NAMED_METADATA, read};

use self::access::Access;
use super::Context;
use crate::analysis::intrinsics::{Intrinsic, Intrinsics};
use crate::analysis::target;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::dxil::{SignatureKind, SignaturePoint, Stage};
use crate::ir::Module;

const KINDS: [SignatureKind; 2] = [SignatureKind::Input, SignatureKind::Output];
const OPTIONS: [&str; 2] = ["--inputs", "--outputs"];

#[derive(Clone, Copy)]
struct Target {
    /// The shader model is 6.`minor`.
    minor: u32,
    has_native_16_bit: bool,
}

fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("signature", message).at(span)
}

fn is_access(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic, Intrinsic::LoadInput | Intrinsic::StoreOutput)
}

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    let intrinsics = Intrinsics::of(module);
    let mut signatures = read(module)?;
    let given = [&context.options.inputs, &context.options.outputs];
    let mut is_option_used = [false; 2];
    if intrinsics.any(&is_access) || signatures.iter().any(Option::is_some) {
        let target =
            Target { minor: target::shader_model(module)?.minor, has_native_16_bit: target::has_native_16_bit(module) };
        for function in module.functions.ids() {
            let Some(body) = &module.functions[function].body else { continue };
            let calls = intrinsics.calls(body, &is_access);
            let stated = signatures[function.index()].take();
            if calls.is_empty() && stated.is_none() {
                continue;
            }
            let stage = target::stage_of(module, function)?;
            let Some(stage @ (Stage::Vertex | Stage::Pixel)) = stage else {
                let Some(&(call, _)) = calls.first() else { continue };
                let message = "only the entry of a vertex or pixel shader can read inputs and write outputs";
                return Err(error(body.span(call), message).help("DXC compiles the other stages").into());
            };
            let accesses = Access::of_calls(module, body, &calls)?;
            let is_stated = stated.is_some();
            let mut elements = stated.unwrap_or_default();
            for side in (0..2).filter(|_| !is_stated) {
                is_option_used[side] = true;
                let source = semantics::Source { module, stage, side, accesses: &accesses, inputs: &elements[0] };
                elements[side] = source.elements(given[side].as_deref(), &mut context.warnings)?;
            }
            let mut routes = [Vec::new(), Vec::new()];
            for side in 0..2 {
                let point = SignaturePoint::of(stage, KINDS[side]).unwrap_or(SignaturePoint::VsIn);
                routes[side] = pack::complete(&mut elements[side], point, target)?;
            }
            module
                .edit_body(function, &mut |builder| lower::rewrite(builder, &accesses, &routes, &elements, target))?;
            signatures[function.index()] = Some(elements);
        }
        metadata::write(module, &signatures);
        intrinsics.remove_uncalled(module, &is_access);
    }
    for side in
        (0..2).filter(|&side| !is_option_used[side] && given[side].as_ref().is_some_and(|list| !list.is_empty()))
    {
        let message =
            [OPTIONS[side], " is not used: it is for a vertex or pixel shader with no !", NAMED_METADATA].concat();
        context.warnings.push(Diagnostic::warning("signature", message));
    }
    Ok(())
}

//! `dxil-signatures`: gives vertex and pixel shaders their packed signatures, and scalar operations
//! to reach them.
//!
//! Needs: the calls of `llvm.dx.load.input` and `llvm.dx.store.output` are in the entry, in the
//! front end's order.
//! Leaves: `!dx.semantic.signatures`, packed, and `dx.op` calls among extracts and inserts for the
//! scalarizer.
//!
//! ```text
//! %A0 = call float @llvm.dx.load.input.f32(i32 4, i32 0, i32 0, i8 0, i32 poison)   ; the second call
//! =>  %A0 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef)
//! ```

mod access;
mod given;
mod lower;
mod metadata;
mod pack;
mod semantics;
mod suggestion;

pub use metadata::{NAMED_METADATA, read};

use self::access::Access;
use self::metadata::Signatures;
use self::semantics::Slot;
use super::Context;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::target;
use dxil::{SignatureElement, SignatureKind, SignaturePoint, Stage};
use ir::{FuncId, Module};
use source::{Code, Diagnostic, Result, Span};

/// The two sides of an entry, which index every pair in this pass.
const INPUTS: usize = 0;
const OUTPUTS: usize = 1;

const KINDS: [SignatureKind; 2] = [SignatureKind::Input, SignatureKind::Output];
const OPTIONS: [&str; 2] = ["--inputs", "--outputs"];

#[derive(Clone, Copy)]
struct Target {
    /// The shader model is 6.`minor`.
    minor: u32,
    has_native_16_bit: bool,
}

fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Signature, message).at(span)
}

fn is_access(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic, Intrinsic::LoadInput | Intrinsic::StoreOutput)
}

/// A vertex or pixel shader's entry.
struct Shader<'a> {
    function: FuncId,
    name: String,
    stage: Stage,
    accesses: Vec<Access>,
    /// Empty if the module records the entry's signatures, as are `items`.
    slots: [Vec<Slot>; 2],
    /// What the options say of each slot.
    items: [Vec<&'a str>; 2],
}

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    let given = [&context.options.inputs, &context.options.outputs]
        .map(|list| list.as_deref().unwrap_or_default());
    let intrinsics = Intrinsics::of(module);
    let mut signatures = read(module)?;
    let (recorded, mut unrecorded): (Vec<Shader>, Vec<Shader>) =
        shaders(module, &intrinsics, &signatures)?
            .into_iter()
            .partition(|shader| signatures[shader.function.index()].is_some());

    let is_only_entry = unrecorded.len() == 1;
    for shader in &mut unrecorded {
        for side in [INPUTS, OUTPUTS] {
            shader.slots[side] = semantics::slots(module, &shader.accesses, side)?;
            shader.items[side] = given::items_for(given[side], &shader.name, is_only_entry);
        }
    }
    if let Some(error) = suggestion::missing_semantics(module, &unrecorded) {
        return Err(error.into());
    }
    for shader in &mut unrecorded {
        signatures[shader.function.index()] =
            Some([shader.elements(INPUTS)?, shader.elements(OUTPUTS)?]);
    }
    for side in [INPUTS, OUTPUTS] {
        if unrecorded.is_empty() && !given[side].is_empty() {
            let option = OPTIONS[side];
            let message = format!(
                "{option} is not used: it is for a vertex or pixel shader with no !{NAMED_METADATA}"
            );
            context
                .warnings
                .push(Diagnostic::warning(Code::Signature, message));
        }
    }
    if !intrinsics.any(&is_access) && signatures.iter().all(Option::is_none) {
        return Ok(());
    }

    let minor = target::shader_model(module)?.minor;
    let target = Target {
        minor,
        has_native_16_bit: target::has_native_16_bit(module),
    };
    let mut packed = vec![None; signatures.len()];
    for shader in recorded.iter().chain(&unrecorded) {
        let mut elements = signatures[shader.function.index()]
            .take()
            .unwrap_or_default();
        shader.lower(module, &mut elements, target)?;
        packed[shader.function.index()] = Some(elements);
    }
    metadata::write(module, &packed);
    intrinsics.remove_uncalled(module, &is_access);
    Ok(())
}

/// The entries that have accesses or a record of their signatures.
fn shaders<'a>(
    module: &Module,
    intrinsics: &Intrinsics,
    signatures: &Signatures,
) -> Result<Vec<Shader<'a>>> {
    let mut shaders = Vec::new();
    for (function, body) in module.bodies() {
        let calls = intrinsics.calls(body, &is_access);
        if calls.is_empty() && signatures[function.index()].is_none() {
            continue;
        }
        if let Some(stage @ (Stage::Vertex | Stage::Pixel)) = target::stage_of(module, function)? {
            shaders.push(Shader {
                function,
                name: module.function_name(function).into(),
                stage,
                accesses: Access::of_calls(module, body, &calls)?,
                slots: Default::default(),
                items: Default::default(),
            });
        } else if let Some(&(call, _)) = calls.first() {
            let message =
                "only the entry of a vertex or pixel shader can read inputs and write outputs";
            return Err(error(body[call].span, message)
                .help("DXC compiles the other stages")
                .into());
        }
    }
    Ok(shaders)
}

impl Shader<'_> {
    fn has_semantics(&self, side: usize) -> bool {
        self.items[side].len() == self.slots[side].len()
    }

    fn elements(&mut self, side: usize) -> Result<Vec<SignatureElement>> {
        let pairs = self.slots[side].iter().zip(&self.items[side]);
        pairs
            .map(|(slot, item)| slot.element(item, &mut self.accesses))
            .collect()
    }

    /// Packs `elements`, and turns the accesses into operations on them.
    fn lower(
        &self,
        module: &mut Module,
        elements: &mut [Vec<SignatureElement>; 2],
        target: Target,
    ) -> Result<()> {
        let [input, output] = match self.stage {
            Stage::Vertex => [SignaturePoint::VsIn, SignaturePoint::VsOut],
            _ => [SignaturePoint::PsIn, SignaturePoint::PsOut],
        };
        let routes = [
            pack::complete(&mut elements[INPUTS], input, target)?,
            pack::complete(&mut elements[OUTPUTS], output, target)?,
        ];
        module.edit_body(self.function, &mut |builder| {
            lower::rewrite(builder, &self.accesses, &routes, elements, target)
        })
    }
}

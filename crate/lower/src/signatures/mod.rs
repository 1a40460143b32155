//! `dxil-signatures`: packs each entry's signatures, and turns LLVM's intrinsics for inputs and
//! outputs into DXIL's scalar operations.
//!
//! Needs: calls are inlined, and the calls of `llvm.dx.load.input` and `llvm.dx.store.output` are
//! in the front end's order.
//! Leaves: `!dx.semantic.signatures`, packed, and `dx.op` calls among extracts and inserts for the
//! scalarizer.
//!
//! ```text
//! %A0 = call float @llvm.dx.load.input.f32(i32 4, i32 0, i32 0, i8 0, i32 poison)   ; the second call
//! =>  %A0 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef)
//! ```

mod access;
mod direction;
mod elements;
mod error;
mod given;
mod lower;
pub mod operations;
mod pack;
mod semantics;
mod shader;
mod suggestion;

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::shader_info::names::SIGNATURES;
use dxil::shader_info::{
    SignatureTable, Signatures, patch_function_of, read_signatures, stage_of, write_signatures,
};
use dxil::{OpFunctions, Stage};
use ir::Module;
use source::{Code, Diagnostic, Result};

use self::access::Access;
use self::direction::{ByDirection, Direction};
use self::elements::Target;
use self::error::error;
use self::shader::Shader;
use crate::context::Context;

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    let lists = [&context.options.inputs, &context.options.outputs];
    let given = ByDirection(lists.map(|list| list.as_deref().unwrap_or_default()));
    let intrinsics = Intrinsics::of(module);
    let mut stated = read_signatures(module)?;
    let (recorded, mut unrecorded): (Vec<Shader>, Vec<Shader>) =
        shaders(module, &intrinsics, &stated)?
            .into_iter()
            .partition(|shader| stated[shader.function].is_some());

    if unrecorded.is_empty() {
        warn_of_unused_lists(&given, &mut context.warnings);
    }
    describe_from_options(module, &mut unrecorded, &given, &mut stated)?;
    if !intrinsics.any(&is_access) && stated.values().all(Option::is_none) {
        return Ok(());
    }

    let target = Target::of(module)?;
    let operations = OpFunctions::of(module);
    let mut packed = SignatureTable::new();
    for shader in recorded.iter().chain(&unrecorded) {
        let mut signatures = stated[shader.function].take().unwrap_or_default();
        let routes = elements::complete(&mut signatures, shader.stage, target)?;
        let patch_function = patch_function_of(module, shader.function)?;
        for function in [shader.function].into_iter().chain(patch_function) {
            module.edit_body(function, &mut |builder| {
                operations::admit_calls(builder, &operations, &routes)
            })?;
        }
        module.edit_body(shader.function, &mut |builder| {
            lower::rewrite(builder, &shader.accesses, &routes, &signatures, target)
        })?;
        packed[shader.function] = Some(signatures);
    }
    write_signatures(module, &packed);
    intrinsics.remove_uncalled(module, &is_access);
    Ok(())
}

fn is_access(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic, Intrinsic::LoadInput | Intrinsic::StoreOutput)
}

/// The entries that have accesses, or a record of their signatures.
fn shaders<'a>(
    module: &Module,
    intrinsics: &Intrinsics,
    stated: &SignatureTable,
) -> Result<Vec<Shader<'a>>> {
    let mut shaders = Vec::new();
    for (function, body) in module.bodies() {
        let calls = intrinsics.calls(body, &is_access);
        if calls.is_empty() && stated[function].is_none() {
            continue;
        }
        let stage = stage_of(module, function)?;
        if let Some(&(call, _)) = calls.first()
            && !matches!(stage, Some(Stage::Vertex | Stage::Pixel))
        {
            let message =
                "only the entry of a vertex or pixel shader can read inputs and write outputs";
            let remedy = "in the other stages, call DXIL's operations, such as dx.op.loadInput";
            return Err(error(body[call].span, message).help(remedy).into());
        }
        if let Some(stage) = stage.filter(|&stage| operations::has_signatures(stage)) {
            shaders.push(Shader {
                function,
                name: module.function_name(function).into(),
                stage,
                accesses: Access::of_calls(module, body, &calls)?,
                slots: ByDirection::default(),
                items: ByDirection::default(),
            });
        }
    }
    Ok(shaders)
}

fn warn_of_unused_lists(given: &ByDirection<&[String]>, warnings: &mut Vec<Diagnostic>) {
    for direction in Direction::ALL {
        if given[direction].is_empty() {
            continue;
        }
        let message = format!(
            "the list of {} is not used: it is for a vertex or pixel shader with no !{SIGNATURES}",
            direction.plural()
        );
        let warning = Diagnostic::warning(Code::Signature, message).help("leave out");
        warnings.push(warning.suggest(direction.setting(), None));
    }
}

/// Adds to `stated` the signatures of shaders that have no record, from their accesses and from
/// the semantics that the options give.
fn describe_from_options<'a>(
    module: &Module,
    shaders: &mut [Shader<'a>],
    given: &ByDirection<&'a [String]>,
    stated: &mut SignatureTable,
) -> Result<()> {
    let is_only_entry = shaders.len() == 1;
    for shader in shaders.iter_mut() {
        for direction in Direction::ALL {
            shader.slots[direction] = semantics::slots(module, &shader.accesses, direction)?;
            shader.items[direction] =
                given::items_for(given[direction], &shader.name, is_only_entry);
        }
    }
    if let Some(error) = suggestion::missing_semantics(module, shaders) {
        return Err(error.into());
    }
    for shader in shaders {
        let mut signatures = Signatures::default();
        for direction in Direction::ALL {
            for (slot, item) in shader.slots[direction].iter().zip(&shader.items[direction]) {
                let element = slot.element(item, &mut shader.accesses)?;
                signatures[direction.signature() as usize].push(element);
            }
        }
        stated[shader.function] = Some(signatures);
    }
    Ok(())
}

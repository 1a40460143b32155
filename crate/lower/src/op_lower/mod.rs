//! `dxil-op-lower`: each intrinsic becomes a call of a DXIL operation.
//!
//! It needs scalars, and handles that come straight from the calls that make them. Most intrinsics
//! pass their arguments on, as their row in the table says; handles, buffers and textures have code
//! of their own.
//!
//! ```text
//! %y = call float @llvm.sin(float %x)  =>  %y = call float @dx.op.unary.f32(i32 13, float %x)
//! ```

mod bindings;
mod buffers;
mod calls;
mod evaluation;
mod handles;
mod lowering;
mod non_uniform;
mod operands;
mod results;
mod textures;

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::{OpFunctions, Phase};
use ir::{EntitySet, FuncId, Module};
use source::Result;

use self::bindings::Bindings;
use self::lowering::{Lowering, Target};
pub use self::textures::constant_offset_argument;
use crate::signatures::operations::signature_of;
use crate::{Context, translate_metadata};

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    let intrinsics = Intrinsics::of(module);
    let mut target = Target::of(module)?;
    let mut bindings = Bindings::collect(module)?;
    let may_be_linked = !context.is_whole_shader() || target.model.is_library();
    let undefined = undefined_functions(module, &intrinsics, may_be_linked);
    module.edit_bodies(&mut |builder| {
        let calls = builder
            .body
            .calls(&|callee| intrinsics[callee].is_some() || undefined.contains(callee));
        let mut lowering = Lowering::new(builder, &intrinsics, &mut target);
        // Handles come first, since a handle's block may be written after those of its users.
        lowering.lower_handles(&mut bindings)?;
        for call in calls {
            if lowering.builder.body.block_of(call).is_some() {
                lowering.lower_call(call)?;
            }
        }
        Ok(())
    })?;
    // Evaluating an input may have taken the last call of `loadInput`.
    let evaluates = intrinsics.any(&|intrinsic| intrinsic.dx_op().and_then(signature_of).is_some());
    let called = evaluates.then(|| module.called_functions());
    for function in module.functions.keys() {
        let is_spent = target.operations.contains(function)
            && called
                .as_ref()
                .is_some_and(|called| !called.contains(function));
        if intrinsics[function].is_some() || is_spent {
            module.remove_function(function);
        }
    }
    bindings.remove_names(module);
    if evaluates && Phase::of(module) == Phase::Described {
        translate_metadata::refresh_signature_use(module)?;
    }
    translate_metadata::refresh_flags(module)
}

/// Lowers only the calls of the intrinsics that `is_wanted` picks. None of them may take a handle.
pub fn lower_values(module: &mut Module, is_wanted: &dyn Fn(Intrinsic) -> bool) -> Result<()> {
    let intrinsics = Intrinsics::of(module);
    let mut target = Target::of(module)?;
    module.edit_bodies(&mut |builder| {
        let calls = intrinsics.calls(builder.body, is_wanted);
        let mut lowering = Lowering::new(builder, &intrinsics, &mut target);
        calls
            .into_iter()
            .try_for_each(|(call, _)| lowering.lower_call(call))
    })
}

/// The declared functions that nothing will define. A linker defines no intrinsic.
fn undefined_functions(
    module: &Module,
    intrinsics: &Intrinsics,
    may_be_linked: bool,
) -> EntitySet<FuncId> {
    let operations = OpFunctions::of(module);
    let mut undefined = EntitySet::new();
    for (id, function) in module.functions.iter() {
        let is_known =
            function.body.is_some() || intrinsics[id].is_some() || operations.contains(id);
        let is_left_to_linker = may_be_linked && !module.function_name(id).starts_with("llvm.");
        if !is_known && !is_left_to_linker {
            undefined.insert(id);
        }
    }
    undefined
}

//! `dxil-intrinsic-expansion`: an intrinsic that no DXIL operation stands for is written out with
//! those that do.
//!
//! That covers one whose operation lacks the call's type, too. Beyond plain arithmetic it works
//! lane by lane. It may make integers of any width, which `dxil-legalize` sees to.
//!
//! ```text
//! %y = call float @llvm.exp(float %x)  =>  %t = fmul float %x, log2(e)
//!                                          %y = call float @llvm.exp2(float %t)
//! ```

mod expander;
mod fences;
mod float;
mod float_bits;
mod integer;
mod rounding;
mod special_values;
mod vector;

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::shader_info::keeps_i16;
use ir::{EntitySet, FuncId, Module, Values};
use source::Result;

use self::expander::{Expander, has_operation};
use crate::Context;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let mut intrinsics = Intrinsics::of(module);
    let keeps_i16 = keeps_i16(module);
    let mut expanded = EntitySet::new();
    for function in module.functions.keys() {
        if let Some(intrinsic) = intrinsics[function]
            && needs_expansion(module, function, intrinsic, keeps_i16)
        {
            expanded.insert(function);
        }
    }
    module.edit_bodies(&mut |builder| {
        fences::forbid_reassociation(builder.body, &intrinsics);
        for call in builder.body.calls(&|callee| expanded.contains(callee)) {
            let Some(intrinsic) = intrinsics.called_by(builder.body, call) else {
                continue;
            };
            let ty = builder.type_of(call);
            let args = Values::from(builder.body.call_args(call));
            let mut expander = Expander {
                builder: builder.before(call),
                intrinsics: &mut intrinsics,
                keeps_i16,
            };
            let value = expander.expand(intrinsic, ty, &args)?;
            builder.replace(call, value);
            builder.check_growth()?;
        }
        Ok(())
    })?;
    for function in module.functions.keys() {
        if expanded.contains(function) {
            module.remove_function(function);
        }
    }
    Ok(())
}

fn needs_expansion(
    module: &Module,
    function: FuncId,
    intrinsic: Intrinsic,
    keeps_i16: bool,
) -> bool {
    let types = &module.types;
    let (result, parameters) = types.signature(module.functions[function].ty);
    let operand = parameters.first().copied().unwrap_or(result);
    if intrinsic.is_elementwise() {
        !has_operation(module, intrinsic, types.scalar(operand), keeps_i16)
    } else {
        vector::is_expanded(intrinsic, types.lanes(operand).is_some())
    }
}

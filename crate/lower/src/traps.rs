//! `dxil-lower-traps`: a thread that traps does nothing further.
//!
//! DXIL has no trap, so the entry returns. A pixel is discarded first, since its outputs may be
//! unwritten. It needs every call inlined: no other function can end its caller's thread.
//!
//! ```text
//! call void @llvm.trap()   =>   ret void
//! unreachable
//! ```

use dxil::Stage;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::shader_info::{is_entry, names, shader_model};
use ir::{Builder, InstId, Module, TypeId};
use opt::edges::erase_unreachable;
use source::{Code, Diagnostic, Result};

use crate::Context;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let mut intrinsics = Intrinsics::of(module);
    if !intrinsics.any(&Intrinsic::is_trap) {
        return Ok(());
    }
    let module_stage = shader_model(module)?.stage;
    module.edit_bodies(&mut |builder| {
        let traps = intrinsics.calls(builder.body, &Intrinsic::is_trap);
        let Some(&(first, _)) = traps.first() else {
            return Ok(());
        };
        if !is_entry(builder.module, builder.function) {
            return Err(cannot_end_caller(builder, first).into());
        }
        let attributes = builder.module.functions[builder.function].attributes;
        let stage = builder.module.string_attribute(attributes, names::STAGE);
        let is_pixel =
            module_stage == Stage::Pixel || stage.as_deref() == Some(Stage::Pixel.name());

        // The last goes first, so that no instruction is moved by more than one split of its block.
        for &(trap, _) in traps.iter().rev() {
            let Some(block) = builder.body.block_of(trap) else {
                continue;
            };
            builder.body.split_before(trap);
            builder.before(trap).at_end(block);
            if is_pixel {
                let always = builder.int(TypeId::I1, 1);
                intrinsics.call(builder, Intrinsic::Discard, TypeId::VOID, &[always]);
            }
            builder.ret(None);
        }
        erase_unreachable(builder.body);
        Ok(())
    })?;
    intrinsics.remove_uncalled(module, &Intrinsic::is_trap);
    Ok(())
}

fn cannot_end_caller(builder: &Builder, trap: InstId) -> Diagnostic {
    let name = builder.module.function_name(builder.function);
    let message = format!("@{name} may trap, but in DXIL only an entry can end its thread");
    let help = "make the function internal, so that it is inlined into the entries; or have it \
                return a status";
    Diagnostic::error(Code::Unsupported, message)
        .at(builder.body[trap].span)
        .help(help)
}

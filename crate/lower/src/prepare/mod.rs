//! `dxil-prepare`: takes out what LLVM 3.7 cannot say, or what Microsoft's validator refuses.
//!
//! Needs: everything that reads `"hlsl.*"` attributes or `!dx.rootsignatures` has run.
//! Leaves: only DXIL's attributes and metadata, no `fneg`, and a cast before each access of another
//! type than its pointer's. Finished DXIL loses only what the validator refuses.
//!
//! ```text
//! %y = fneg float %x, !annotation !1   =>   %y = fsub float -0.000000e+00, %x
//! ```

mod attributes;
mod metadata;
mod pointer_casts;

use self::attributes::AttributeFilter;
use self::metadata::AttachmentFilter;
use super::{Context, root_signature_analysis};
use ir::{BinaryOp, Builder, CallSiteId, Flags, InstId, Module, Op, Opcodes};
use source::{Error, Result};

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    if context.is_whole_shader() {
        // Even if the analysis was skipped, the root signature must not vanish with
        // `!dx.rootsignatures`.
        root_signature_analysis::run(module, context)?;
    }
    let mut attributes = AttributeFilter::new(module);
    let mut attachments = AttachmentFilter::new(module);
    for function in module.functions.keys() {
        module.functions[function].attributes =
            attributes.of_function(module, module.functions[function].attributes);
    }
    module.edit_bodies(&mut |builder| {
        let mut accesses = Vec::new();
        for inst in builder.body.inst_list() {
            if builder.body[inst].attachments != ir::AttachmentsId::NONE {
                builder.body.set_attachments(
                    inst,
                    attachments.of_inst(builder.module, &builder.body[inst]),
                );
                // A driver looks for the attachment only on calls. Other operations are precise by
                // having no flags.
                if builder.module.is_precise(builder.body[inst].attachments) {
                    builder
                        .body
                        .set_flags(inst, builder.body[inst].flags.difference(Flags::FAST));
                }
            }
            match builder.body[inst].op {
                Op::Call {
                    callee,
                    site,
                    bundled,
                } if site != CallSiteId::PLAIN => {
                    let site = attributes.of_call(builder.module, site);
                    builder.body.set_op(
                        inst,
                        Op::Call {
                            callee,
                            site,
                            bundled,
                        },
                    );
                }
                Op::FNeg => subtract_from_zero(builder, inst),
                Op::Load { .. } | Op::Store { .. } | Op::Gep { .. } => accesses.push(inst),
                _ => {}
            }
        }
        if !builder.module.has_typed_pointers {
            pointer_casts::insert(builder, &accesses);
        }
        Ok(())
    })?;
    metadata::filter_module(module);
    Error::unless_empty(attachments.found)
}

fn subtract_from_zero(builder: &mut Builder, negation: InstId) {
    let operands = [
        builder.float(builder.body[negation].ty, -0.0),
        builder.body.operand(negation, 0),
    ];
    builder.body.set_op(negation, Op::Binary(BinaryOp::FSub));
    builder.body.set_operands(negation, &operands);
}

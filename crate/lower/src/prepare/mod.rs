//! `dxil-prepare`: takes out what LLVM 3.7 cannot say, or what Microsoft's validator refuses.
//!
//! Needs: everything that reads `"hlsl.*"` attributes or `!dx.rootsignatures` has run.
//! Leaves: only DXIL's attributes and metadata, no `fneg`, and a cast before each access of another
//! type than its pointer's. Finished DXIL loses only what the validator refuses.
//!
//! ```text
//! %y = fneg float %x, !annotation !1   =>   %y = fsub float -0.000000e+00, %x
//! ```

mod attachments;
mod attributes;
mod metadata;
mod pointer_casts;

use ir::{AttachmentsId, BinaryOp, Builder, Flags, InstId, Module, Op};
use source::{Error, Result};

use self::attachments::AttachmentFilter;
use self::attributes::AttributeFilter;
use crate::context::Context;
use crate::{debug, root_signature_analysis};

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    if context.is_whole_shader() {
        // Even if the analysis was skipped, the root signature must not vanish with
        // `!dx.rootsignatures`.
        root_signature_analysis::run(module, context)?;
    }
    let mut attributes = AttributeFilter::new(module, context.is_whole_shader());
    let mut attachments = AttachmentFilter::new(module);
    for function in module.functions.keys() {
        let list = module.functions[function].attributes;
        module.functions[function].attributes = attributes.of_function(module, list);
    }
    module.edit_bodies(&mut |builder| {
        for inst in builder.body.inst_list() {
            filter_attachments(builder, &mut attachments, inst);
            let mut op = builder.body[inst].op;
            if let Op::Call { site, .. } = &mut op {
                *site = attributes.of_call(builder.module, *site);
                builder.body.set_op(inst, op);
            } else if op == Op::FNeg {
                subtract_from_zero(builder, inst);
            }
        }
        if !builder.module.has_typed_pointers {
            pointer_casts::insert(builder);
        }
        Ok(())
    })?;
    metadata::filter_module(module);
    if !module.has_typed_pointers {
        debug::finish(module)?;
    }
    Error::unless_empty(attachments.faults)
}

fn filter_attachments(builder: &mut Builder, filter: &mut AttachmentFilter, inst: InstId) {
    let Builder { module, body, .. } = builder;
    if body[inst].attachments == AttachmentsId::NONE {
        return;
    }
    let kept = filter.of_inst(module, &body[inst]);
    body.set_attachments(inst, kept);
    // A driver looks for the attachment only on calls. Other operations are precise by having no
    // flags.
    if module.is_precise(kept) {
        body.set_flags(inst, body[inst].flags.difference(Flags::FAST));
    }
}

fn subtract_from_zero(builder: &mut Builder, negation: InstId) {
    let operands = [
        builder.float(builder.body[negation].ty, -0.0),
        builder.body.operand(negation, 0),
    ];
    builder.body.set_op(negation, Op::Binary(BinaryOp::FSub));
    builder.body.set_operands(negation, &operands);
}

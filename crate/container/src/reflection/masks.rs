//! The masks of the signature components in use, for a program whose metadata is too old to hold
//! them. Reflection would look for them in the bodies, which STAT lacks.

use dxil::shader_info::names;
use dxil::{DxOp, OpFunctions, Program, SignatureKind, Version};
use ir::{MdId, Module};

/// The first validator that takes the masks.
const HAS_MASKS: Version = Version::new(1, 5);

/// The record of the entry point with its masks, if the module's own has no place for them.
pub fn entry_with_masks(module: &mut Module, program: &Program) -> Option<MdId> {
    if program.validator_version >= HAS_MASKS || program.entry().is_none() {
        return None;
    }
    let mut newer = program.clone();
    newer.validator_version = HAS_MASKS;
    let operations = OpFunctions::of(module);
    for (_, body) in module.bodies() {
        for (call, _) in body.all_calls() {
            if let Some(kind) = operations.op(module, body, call).and_then(signature_of)
                && let &[_, id, _, column, ..] = body.operands(call)
                && let (Some(id), Some(column @ 0..4)) = (module.as_int(id), module.as_int(column))
                && let Some(element) =
                    newer.entries[0].signatures[kind as usize].get_mut(id as usize)
            {
                element.usage_mask |= 1 << column;
            }
        }
    }
    let own = module.named_metadata.clone();
    newer.write(module);
    let entry = module.named_operands(names::ENTRY_POINTS).first().copied();
    module.named_metadata = own;
    entry
}

/// The signature that an operation names by an element, a row and a column.
fn signature_of(op: DxOp) -> Option<SignatureKind> {
    Some(match op {
        DxOp::LoadInput
        | DxOp::EvalSnapped
        | DxOp::EvalSampleIndex
        | DxOp::EvalCentroid
        | DxOp::AttributeAtVertex => SignatureKind::Input,
        DxOp::StoreOutput => SignatureKind::Output,
        DxOp::LoadPatchConstant | DxOp::StorePatchConstant => SignatureKind::PatchOrPrimitive,
        _ => return None,
    })
}

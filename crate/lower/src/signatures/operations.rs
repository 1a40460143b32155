//! DXIL's own operations on signature elements, which a front end may call directly.
//!
//! After the opcode, each takes an element's id, a row and a column.

use dxil::{DxOp, OpFunctions, SignatureKind, Stage};
use ir::Builder;
use source::Result;

use super::elements::{Route, Routes};
use super::error::error;

/// Whether entries of this stage can have signature elements.
pub fn has_signatures(stage: Stage) -> bool {
    use Stage::{Domain, Geometry, Hull, Mesh, Pixel, Vertex};
    matches!(stage, Vertex | Hull | Domain | Geometry | Pixel | Mesh)
}

/// The signature whose elements the operation names, if it names any.
pub fn signature_of(op: DxOp) -> Option<SignatureKind> {
    match op {
        DxOp::LoadInput
        | DxOp::EvalSnapped
        | DxOp::EvalSampleIndex
        | DxOp::EvalCentroid
        | DxOp::AttributeAtVertex => Some(SignatureKind::Input),
        DxOp::StoreOutput | DxOp::StoreVertexOutput | DxOp::LoadOutputControlPoint => {
            Some(SignatureKind::Output)
        }
        DxOp::LoadPatchConstant | DxOp::StorePatchConstant | DxOp::StorePrimitiveOutput => {
            Some(SignatureKind::PatchOrPrimitive)
        }
        _ => None,
    }
}

/// Checks that each call names an element that keeps its id. As in DXC, an output that is given an
/// undefined value counts as not written, so its store goes.
pub(super) fn admit_calls(
    builder: &mut Builder,
    operations: &OpFunctions,
    routes: &Routes,
) -> Result<()> {
    let Builder { module, body, .. } = builder;
    for call in body.inst_list() {
        let op = operations.op(module, body, call);
        let Some(signature) = op.and_then(signature_of) else {
            continue;
        };
        let span = body[call].span;
        let arguments = body.call_args(call);
        let Some(id) = arguments.get(1).and_then(|&id| module.as_int(id)) else {
            return Err(error(span, "the element's id must be a constant").into());
        };
        let route = usize::try_from(id)
            .ok()
            .and_then(|id| routes[signature as usize].get(id));
        match route {
            Some(&Route::Element(kept)) if kept as u64 == id => {}
            Some(_) => {
                let message = format!("DXIL's signature does not have this element at the id {id}");
                let remedy = "list each render target as an element of its own, and read a system \
                              value that has an operation with that operation alone";
                return Err(error(span, message).help(remedy).into());
            }
            None => {
                let message = format!("the {} signature has no element {id}", signature.name());
                return Err(error(span, message).into());
            }
        }
        let stored = arguments.last().and_then(|value| value.as_const());
        if op == Some(DxOp::StoreOutput) && stored.is_some_and(|value| module.is_undefined(value)) {
            body.erase(call);
        }
    }
    Ok(())
}

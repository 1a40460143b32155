//! Operations that read or write an entry's signatures.

use super::entries::{QUAD, streams_of, vertices_of};
use super::facts::Call;
use super::validator::Validator;
use dxil::{DxOp, Entry, Interpolation, SemanticKind, SignatureElement, SignatureKind, Stage};
use ir::Value;

impl<'a> Validator<'a> {
    pub(super) fn signature_operation(
        &mut self,
        Call {
            op, args, caller, ..
        }: Call,
    ) {
        let needs_entry = matches!(
            op,
            DxOp::LoadInput
                | DxOp::StoreOutput
                | DxOp::StoreVertexOutput
                | DxOp::StorePrimitiveOutput
                | DxOp::DomainLocation
                | DxOp::OutputControlPointID
                | DxOp::LoadOutputControlPoint
                | DxOp::StorePatchConstant
                | DxOp::Coverage
                | DxOp::InnerCoverage
                | DxOp::ViewID
                | DxOp::AttributeAtVertex
                | DxOp::EvalSnapped
                | DxOp::EvalSampleIndex
                | DxOp::EvalCentroid
                | DxOp::EmitStream
                | DxOp::CutStream
                | DxOp::EmitThenCutStream
        );
        if !needs_entry {
            return;
        }
        let role = &self.roles[caller.index()];
        let is_patch_function = role.entry.is_none();
        let is_under_entry = role.is_under_entry;
        let Some(index) = role.entry.or(role.hulls.first().copied()) else {
            return self.report(
                "Instr.SignatureOperationNotInEntry",
                "only an entry point or a patch constant function has signatures",
            );
        };
        let entry = &self.program.entries[index];
        let misplaced = "Sm.OpcodeInInvalidFunction";
        match op {
            DxOp::LoadInput => {
                self.access(index, SignatureKind::Input, args);
                self.vertex_index(entry, args[3]);
            }
            DxOp::StoreOutput | DxOp::StoreVertexOutput => {
                self.access(index, SignatureKind::Output, args);
            }
            DxOp::StorePrimitiveOutput => {
                self.access(index, SignatureKind::PatchOrPrimitive, args);
            }
            DxOp::LoadOutputControlPoint => {
                self.require(
                    !is_under_entry,
                    misplaced,
                    "only a patch constant function can read output control points",
                );
                self.access(index, SignatureKind::Output, args);
            }
            DxOp::StorePatchConstant if is_patch_function => {
                for at in 0..self.roles[caller.index()].hulls.len() {
                    self.access(
                        self.roles[caller.index()].hulls[at],
                        SignatureKind::PatchOrPrimitive,
                        args,
                    );
                }
            }
            DxOp::StorePatchConstant => self.report(
                misplaced,
                "only a patch constant function can write patch constants",
            ),
            DxOp::OutputControlPointID => {
                let has_point = entry.stage == Stage::Hull && !is_patch_function;
                self.require(
                    has_point,
                    misplaced,
                    "only a hull shader's main function has a control point",
                );
            }
            DxOp::DomainLocation => {
                if let Some(column) = self.constant_argument(args[0], "the column") {
                    let columns = if entry.tessellation.domain == QUAD {
                        2
                    } else {
                        3
                    };
                    self.require_below(column, columns, "Sm.DomainLocationIdxOOB", "the column");
                }
            }
            DxOp::Coverage | DxOp::InnerCoverage => {
                let is_alone = *self.accesses[index].coverage.get_or_insert(op) == op;
                self.require(
                    is_alone,
                    "Sm.PSCoverageAndInnerCoverage",
                    "a shader may read coverage or inner coverage, but not both",
                );
            }
            DxOp::ViewID => self.accesses[index].reads_view_id = true,
            DxOp::AttributeAtVertex => {
                let Some(element) = self.access(index, SignatureKind::Input, args) else {
                    return;
                };
                let is_constant = element.interpolation == Interpolation::Constant;
                self.require(
                    is_constant,
                    "Instr.AttributeAtVertexNoInterpolation",
                    "the input must be nointerpolation",
                );
            }
            DxOp::EvalSnapped | DxOp::EvalSampleIndex | DxOp::EvalCentroid => {
                let Some(element) = self.access(index, SignatureKind::Input, args) else {
                    return;
                };
                self.require(
                    element.interpolation >= Interpolation::Linear,
                    "Instr.EvalInterpolationMode",
                    "the input must be interpolated",
                );
                self.require(
                    element.kind != SemanticKind::Position,
                    "Instr.CannotPullPosition",
                    "SV_Position cannot be evaluated at another point",
                );
            }
            _ => {
                if let Some(stream) = self.constant_argument(args[0], "the stream") {
                    let is_active = stream < 4 && streams_of(entry) >> stream & 1 != 0;
                    self.require(
                        is_active,
                        "Instr.OperandRange",
                        "the geometry shader has no such stream",
                    );
                }
            }
        }
    }

    /// The element that `args` name by id, row and column, in a signature of the entry at `index`.
    fn access(
        &mut self,
        index: usize,
        kind: SignatureKind,
        args: &[Value],
    ) -> Option<&'a SignatureElement> {
        let signature = self.program.entries[index].signature(kind);
        let id = self.constant_argument(args[0], "the element's id")?;
        if !self.require_below(
            id,
            signature.len() as u64,
            "Instr.OpConstRange",
            "the element's id",
        ) {
            return None;
        }
        let element = &signature[id as usize];
        if let Some(row) = self.module.as_int(args[1]) {
            self.require_below(row, element.rows.into(), "Instr.OperandRange", "the row");
        }
        match self.constant_argument(args[2], "the column")? {
            // The validator lets the column just past the last one through.
            column if column <= element.columns.into() => {
                self.accesses[index].columns[kind as usize][id as usize] |= 1 << column.min(31)
            }
            column => {
                self.require_below(
                    column,
                    element.columns.into(),
                    "Instr.OperandRange",
                    "the column",
                );
            }
        }
        Some(element)
    }

    fn vertex_index(&mut self, entry: &Entry, vertex: Value) {
        let vertices = match (entry.stage, self.module.as_int(vertex)) {
            (Stage::Vertex | Stage::Pixel, _) => {
                self.require(
                    self.module.is_undefined(vertex),
                    "Sm.Operand",
                    "this stage takes undef as the vertex index",
                );
                return;
            }
            (_, None) => return,
            (Stage::Geometry, _) => vertices_of(entry.geometry.input_primitive),
            (Stage::Hull | Stage::Domain, _) => entry.tessellation.input_control_points,
            _ => {
                return self.report(
                    "Sm.OpcodeInInvalidFunction",
                    "this stage has no inputs to load",
                );
            }
        };
        self.require_below(
            self.module.as_int(vertex).unwrap_or(0),
            vertices.into(),
            "Instr.OperandRange",
            "the vertex index",
        );
    }
}

//! Operations that read or write an entry's signatures.

use super::Validator;
use super::operations::Call;
use dxil::{DxOp, Entry, Interpolation, SemanticKind, SignatureElement, SignatureKind, Stage};
use ir::Value;

/// What an entry's operations do with its signatures.
pub struct Accesses {
    /// By signature and element: the columns that are touched.
    pub columns: [Vec<u32>; 3],
    pub reads_view_id: bool,
    /// Which of the two kinds of coverage it reads.
    coverage: Option<DxOp>,
}

impl Accesses {
    pub fn new(entry: &Entry) -> Accesses {
        let columns = entry
            .signatures
            .each_ref()
            .map(|signature| vec![0; signature.len()]);
        Accesses {
            columns,
            reads_view_id: false,
            coverage: None,
        }
    }
}

/// The vertices of a geometry shader's input primitive; 0 if there is no such primitive.
pub fn vertices_of(primitive: u32) -> u32 {
    match primitive {
        1..=3 => primitive,
        6 => 4,
        7 => 6,
        8..=39 => primitive - 7,
        _ => 0,
    }
}

/// One bit for each stream that a geometry shader has.
pub fn streams_of(entry: &Entry) -> u32 {
    if entry.geometry.output_topology == 0 {
        0
    } else {
        entry.geometry.active_streams & 15
    }
}

impl<'a> Validator<'a> {
    pub(super) fn signature_operation(
        &mut self,
        Call {
            op, args, caller, ..
        }: Call,
    ) {
        use DxOp::*;
        let needs_entry = matches!(
            op,
            LoadInput
                | StoreOutput
                | StoreVertexOutput
                | StorePrimitiveOutput
                | DomainLocation
                | OutputControlPointID
                | LoadOutputControlPoint
                | StorePatchConstant
                | Coverage
                | InnerCoverage
                | ViewID
                | AttributeAtVertex
                | EvalSnapped
                | EvalSampleIndex
                | EvalCentroid
                | EmitStream
                | CutStream
                | EmitThenCutStream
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
            LoadInput => {
                self.access(index, SignatureKind::Input, args);
                self.vertex_index(entry, args[3]);
            }
            StoreOutput | StoreVertexOutput => {
                self.access(index, SignatureKind::Output, args);
            }
            StorePrimitiveOutput => {
                self.access(index, SignatureKind::PatchOrPrimitive, args);
            }
            LoadOutputControlPoint => {
                self.require(
                    !is_under_entry,
                    misplaced,
                    "only a patch constant function can read output control points",
                );
                self.access(index, SignatureKind::Output, args);
            }
            StorePatchConstant if is_patch_function => {
                for at in 0..self.roles[caller.index()].hulls.len() {
                    self.access(
                        self.roles[caller.index()].hulls[at],
                        SignatureKind::PatchOrPrimitive,
                        args,
                    );
                }
            }
            StorePatchConstant => self.report(
                misplaced,
                "only a patch constant function can write patch constants",
            ),
            OutputControlPointID => {
                let has_point = entry.stage == Stage::Hull && !is_patch_function;
                self.require(
                    has_point,
                    misplaced,
                    "only a hull shader's main function has a control point",
                );
            }
            DomainLocation => {
                if let Some(column) = self.constant_argument(args[0], "the column") {
                    let columns = if entry.tessellation.domain == super::entries::QUAD {
                        2
                    } else {
                        3
                    };
                    self.require_below(column, columns, "Sm.DomainLocationIdxOOB", "the column");
                }
            }
            Coverage | InnerCoverage => {
                let is_alone = *self.accesses[index].coverage.get_or_insert(op) == op;
                self.require(
                    is_alone,
                    "Sm.PSCoverageAndInnerCoverage",
                    "a shader may read coverage or inner coverage, but not both",
                );
            }
            ViewID => self.accesses[index].reads_view_id = true,
            AttributeAtVertex => {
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
            EvalSnapped | EvalSampleIndex | EvalCentroid => {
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

//! One element of a signature: its type, its interpolation, and its place beside the others.

use super::validator::Validator;
use dxil::{
    ComponentType, Conflict, Interpolation, Interpretation, Rows, SIGNATURE_ROWS, SemanticKind,
    Shape, SignatureElement, SignatureKind, Stage,
};

/// What the elements of one stream have taken so far.
#[derive(Default)]
pub(super) struct Stream {
    pub rows: Rows,
    /// One bit for each kind of semantic.
    kinds: u64,
    targets: u64,
    /// The rows and the number of columns of clip and cull distances.
    distance_rows: u64,
    distance_columns: u32,
    /// Whether there are barycentrics with perspective, and without.
    barycentrics: [bool; 2],
}

impl Validator<'_> {
    /// What an element must be by itself.
    pub(super) fn element(&mut self, element: &SignatureElement, interpretation: Interpretation) {
        use ComponentType::{I1, I32, Invalid, U16, U32};
        let SignatureElement {
            kind,
            component_type: ty,
            rows,
            columns,
            ..
        } = *element;
        self.require_within(
            element.name.len() as u64,
            1..=64,
            "Meta.SemanticLen",
            "the length of its name",
        );
        self.require(
            ty != Invalid,
            "Meta.SignatureCompType",
            "it has no component type",
        );
        match (interpretation.is_unpacked(), element.is_allocated()) {
            (false, false) => self.report(
                "Meta.SemanticShouldBeAllocated",
                "it needs a row and a column",
            ),
            (true, true) => self.report(
                "Meta.SemanticShouldNotBeAllocated",
                "it has no place, so its row and column must be -1",
            ),
            _ => {}
        }
        let is_float = ty.is_float() && ty.bits() <= 32;
        let (fits, expected) = match kind {
            SemanticKind::Arbitrary => (true, ""),
            SemanticKind::Position => (is_float && columns == 4, "float4"),
            SemanticKind::Target => (ty.bits() <= 32, "of at most 32 bits"),
            SemanticKind::ClipDistance
            | SemanticKind::CullDistance
            | SemanticKind::TessFactor
            | SemanticKind::InsideTessFactor
            | SemanticKind::Barycentrics => (is_float, "float"),
            _ if kind.is_depth() => (is_float && columns == 1, "one float"),
            SemanticKind::CullPrimitive => (ty == I1 && columns == 1, "one bool"),
            SemanticKind::Coverage => (ty == U32 && columns == 1, "one uint"),
            SemanticKind::IsFrontFace => (matches!(ty, I32 | U32) && columns == 1, "one uint"),
            _ => (matches!(ty, U16 | U32) && columns == 1, "one uint"),
        };
        if !fits {
            self.report("Meta.SemanticCompType", &format!("it must be {expected}"));
        }

        let first_index = element.indices.first().copied().unwrap_or(0).into();
        match kind {
            SemanticKind::Arbitrary | SemanticKind::ClipDistance | SemanticKind::CullDistance => {}
            SemanticKind::Target => {
                let is_in_own_row = (0..)
                    .zip(&element.indices)
                    .all(|(row, &index)| (element.start_row as u32).wrapping_add(row) == index);
                self.require(
                    is_in_own_row,
                    "Sm.PSTargetIndexMatchesRow",
                    "a target's row must be its index",
                );
                self.require(
                    element.start_column == 0,
                    "Sm.PSTargetCol0",
                    "a target must start in column 0",
                );
                self.require(
                    (element.start_row as u32).wrapping_add(rows) <= 8,
                    "Meta.SemanticIndexMax",
                    "the last target is 7",
                );
                self.require(rows <= 1, "Sm.NoPSOutputIdx", "a target cannot be an array");
            }
            _ => {
                self.require_within(
                    first_index,
                    0..=(kind == SemanticKind::Barycentrics).into(),
                    "Meta.SemanticIndexMax",
                    "its index",
                );
                self.require(
                    rows <= 1 || interpretation == Interpretation::TessFactor,
                    "Meta.SystemValueRows",
                    "this system value has one row",
                );
                self.require(
                    kind != SemanticKind::Barycentrics || columns == 3,
                    "Meta.BarycentricsFloat3",
                    "barycentrics have three columns",
                );
            }
        }
        let end = columns.wrapping_add(if element.is_allocated() {
            element.start_column as u32
        } else {
            0
        });
        self.require(
            end <= 4,
            "Meta.SignatureOutOfRange",
            "it does not fit in 32 rows of 4 columns",
        );
    }

    pub(super) fn interpolation(
        &mut self,
        element: &SignatureElement,
        stage: Stage,
        signature: SignatureKind,
    ) {
        let mode = element.interpolation;
        let varies = element.interpolation >= Interpolation::Linear;
        self.require(
            !varies || element.component_type.is_float(),
            "Meta.IntegerInterpMode",
            "an integer cannot be interpolated",
        );
        self.require(
            varies || element.kind != SemanticKind::Barycentrics,
            "Meta.BarycentricsInterpolation",
            "barycentrics must be interpolated",
        );
        match (stage, signature) {
            (Stage::Mesh, SignatureKind::PatchOrPrimitive) => {
                self.require(
                    mode == Interpolation::Constant,
                    "Sm.ConstantInterpMode",
                    "a primitive's output must be nointerpolation",
                );
            }
            (Stage::Pixel, SignatureKind::Output)
            | (Stage::Vertex, SignatureKind::Input)
            | (_, SignatureKind::PatchOrPrimitive) => {
                self.require(
                    mode == Interpolation::Undefined,
                    "Sm.NoInterpMode",
                    "this signature has no interpolation modes",
                );
            }
            _ => {}
        }
    }

    /// What an element must be beside the earlier ones of its stream.
    pub(super) fn neighbours(
        &mut self,
        element: &SignatureElement,
        interpretation: Interpretation,
        stream: &mut Stream,
    ) {
        let SignatureElement {
            kind,
            rows,
            columns,
            interpolation,
            ..
        } = *element;
        let row = element.start_row as u32;
        let column = element.start_column as u32;
        let own_rows = ((1_u64 << rows.min(SIGNATURE_ROWS)) - 1).rotate_left(row);
        let counts_as = if kind.is_depth() {
            SemanticKind::Depth
        } else {
            kind
        };
        let kind_bit = 1 << counts_as as u64;
        let is_first = stream.kinds & kind_bit == 0;
        stream.kinds |= kind_bit;
        match kind {
            SemanticKind::Arbitrary => {}
            SemanticKind::Target => {
                self.require(
                    stream.targets & own_rows == 0,
                    "Meta.NoSemanticOverlap",
                    "an earlier element is the same target",
                );
                stream.targets |= own_rows;
                return;
            }
            SemanticKind::ClipDistance | SemanticKind::CullDistance => {
                stream.distance_rows |= own_rows;
                stream.distance_columns = stream.distance_columns.saturating_add(columns);
                self.require(
                    stream.distance_rows.count_ones() <= 2,
                    "Meta.ClipCullMaxRows",
                    "clip and cull distances may take two rows",
                );
                self.require(
                    stream.distance_columns <= 8,
                    "Meta.ClipCullMaxComponents",
                    "there may be eight clip and cull distances",
                );
            }
            SemanticKind::Barycentrics => {
                let lacks_perspective = interpolation.name().starts_with("noperspective");
                let is_taken = std::mem::replace(
                    &mut stream.barycentrics[usize::from(lacks_perspective)],
                    true,
                );
                self.require(
                    !is_taken,
                    "Meta.BarycentricsTwoPerspectives",
                    "of two barycentrics, exactly one must be noperspective",
                );
            }
            _ if kind.is_depth() => {
                self.require(
                    is_first,
                    "Sm.PSMultipleDepthSemantic",
                    "a shader may write only one depth",
                );
            }
            _ => {
                self.require(
                    is_first,
                    "Meta.DuplicateSysValue",
                    "an earlier element is the same system value",
                );
            }
        }
        if !element.is_allocated() || interpretation.is_unpacked() {
            return;
        }
        let bits = match element.component_type.bits() {
            16 if self.program.has_native_16_bit() => 16,
            0 | 64 => 0,
            _ => 32,
        };
        let shape = Shape {
            rows,
            columns,
            interpretation,
            interpolation,
            bits,
        };
        let (rule, message) = match stream.rows.conflict(&shape, row, column) {
            None => return stream.rows.place(&shape, row, column),
            Some(Conflict::OutOfRange) => (
                "Meta.SignatureOutOfRange",
                "it does not fit in 32 rows of 4 columns",
            ),
            Some(Conflict::Indexing) => (
                "Meta.SignatureIndexConflict",
                "a system value cannot share a row with an array",
            ),
            Some(Conflict::Interpolation) => (
                "Meta.InterpModeInOneRow",
                "its row has another interpolation mode",
            ),
            Some(Conflict::DataWidth) => (
                "Meta.SignatureDataWidth",
                "its row holds components of another width",
            ),
            Some(Conflict::Overlap) => ("Meta.SignatureOverlap", "it overlaps an earlier element"),
            Some(Conflict::ComponentOrder) => (
                "Meta.SignatureIllegalComponentOrder",
                "a row holds the user's values first, then system values, then generated ones",
            ),
        };
        self.report(rule, message);
    }
}

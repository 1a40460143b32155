//! An entry's signatures: each element, their packing, their sizes and whether the outputs are
//! written.

use rustc_hash::FxHashSet;

use super::validator::{Place, Validator};
use dxil::{
    ComponentType, Conflict, Entry, Interpolation, Interpretation, Rows, SIGNATURE_ROWS,
    SemanticKind, Shape, SignatureElement, SignatureKind, Stage, Version,
};

pub fn scalars(signature: &[SignatureElement]) -> u64 {
    signature.iter().fold(0, |sum, element| {
        sum.saturating_add(u64::from(element.rows) * u64::from(element.columns))
    })
}

fn is_depth(kind: SemanticKind) -> bool {
    matches!(
        kind,
        SemanticKind::Depth | SemanticKind::DepthLessEqual | SemanticKind::DepthGreaterEqual
    )
}

/// What the elements of one stream have taken so far.
#[derive(Default)]
struct Stream {
    rows: Rows,
    /// One bit for each kind of semantic.
    kinds: u64,
    targets: u64,
    /// The rows and the number of columns of clip and cull distances.
    distance_rows: u64,
    distance_columns: u32,
    /// Whether there are barycentrics with perspective, and without.
    barycentrics: [bool; 2],
}

impl<'a> Validator<'a> {
    /// `index` is the entry's place.
    pub(super) fn signatures(&mut self, index: usize, entry: &'a Entry) {
        self.place = Place::Entry(entry);
        let is_empty = entry.signatures.iter().all(Vec::is_empty);
        if entry.stage.is_ray_tracing() {
            self.require(
                is_empty,
                "Sm.RayShaderSignatures",
                "a ray tracing shader has no signatures",
            );
            return self.ray_parameters(entry);
        }
        if !self.require(
            is_empty || entry.stage != Stage::Compute,
            "Sm.CSNoSignatures",
            "a compute shader has no signatures",
        ) {
            return;
        }
        match entry.stage {
            Stage::Pixel => self.conservative_depth(entry),
            Stage::Geometry => {
                let scalars = scalars(entry.signature(SignatureKind::Output))
                    .saturating_mul(entry.geometry.max_vertices.into());
                self.require_within(
                    scalars,
                    0..=1024,
                    "Sm.GSTotalOutputVertexDataRange",
                    "the number of scalars in all output vertices",
                );
            }
            Stage::Mesh => self.mesh_sizes(entry),
            _ => {}
        }
        for &kind in SignatureKind::ALL {
            self.signature(index, entry, kind);
        }
    }

    fn ray_parameters(&mut self, entry: &Entry) {
        let types = &self.module.types;
        let (_, parameters) = types.signature(self.module.functions[entry.function].ty);
        let declared = [
            (entry.payload_bytes, "the declared size of the payload"),
            (entry.attribute_bytes, "the declared size of the attributes"),
        ];
        for (&ty, (bytes, what)) in parameters.iter().zip(declared) {
            let least = types.size(types.pointee(ty).unwrap_or(ty));
            self.require_within(
                bytes.into(),
                least..=u64::MAX,
                "Sm.RayShaderPayloadSize",
                what,
            );
        }
    }

    fn conservative_depth(&mut self, entry: &Entry) {
        let inputs = entry.signature(SignatureKind::Input);
        let is_per_sample = inputs.iter().any(|input| {
            input.kind == SemanticKind::SampleIndex || input.interpolation.is_per_sample()
        });
        let depth = entry
            .signature(SignatureKind::Output)
            .iter()
            .find(|output| is_depth(output.kind));
        if let Some(position) = inputs
            .iter()
            .rfind(|input| input.kind == SemanticKind::Position)
            && depth.is_some_and(|depth| depth.kind != SemanticKind::Depth && !is_per_sample)
        {
            let is_inside = matches!(
                position.interpolation,
                Interpolation::Undefined | Interpolation::LinearNoPerspectiveCentroid
            );
            self.require(
                is_inside,
                "Sm.PSConsistentInterp",
                "with conservative depth, SV_Position must be noperspective centroid or sample",
            );
        }
    }

    fn mesh_sizes(&mut self, entry: &Entry) {
        let [vertex, primitive] = [SignatureKind::Output, SignatureKind::PatchOrPrimitive]
            .map(|kind| entry.signature(kind));
        let [vertex_rows, primitive_rows] = [vertex, primitive].map(|signature| {
            u64::from(
                signature
                    .iter()
                    .map(|element| element.rows.wrapping_add(element.start_row as u32))
                    .max()
                    .unwrap_or(0),
            )
        });
        let rows = || 0..=SIGNATURE_ROWS.into();
        self.require_within(
            vertex_rows,
            rows(),
            "Sm.MeshVSigRowCount",
            "the number of rows for a vertex",
        );
        self.require_within(
            primitive_rows,
            rows(),
            "Sm.MeshPSigRowCount",
            "the number of rows for a primitive",
        );
        self.require_within(
            vertex_rows + primitive_rows,
            rows(),
            "Sm.MeshTotalSigRowCount",
            "the number of rows for a vertex and a primitive",
        );
        let bytes = |signature, count: u32| {
            scalars(signature).saturating_mul(4 * u64::from(count).next_multiple_of(32))
        };
        let output = bytes(vertex, entry.mesh.max_vertices)
            .saturating_add(bytes(primitive, entry.mesh.max_primitives));
        self.require_within(
            output,
            0..=32 << 10,
            "Sm.MeshShaderOutputSize",
            "the size in bytes of its output",
        );
        // The validator adds in 32 bits.
        let both = (output as u32).wrapping_add(entry.payload_bytes).into();
        self.require_within(
            both,
            0..=47 << 10,
            "Sm.MeshShaderInOutSize",
            "the size in bytes of its payload and output",
        );
    }

    fn signature(&mut self, index: usize, entry: &'a Entry, kind: SignatureKind) {
        let has_streams =
            self.program.model.stage == Stage::Geometry && kind == SignatureKind::Output;
        let mut streams: [Stream; 4] = Default::default();
        let mut semantics = FxHashSet::default();
        for (id, element) in entry.signature(kind).iter().enumerate() {
            self.place = Place::Element(element);
            // The validator takes every semantic of the newest model in any model.
            let interpretation = element.interpretation(entry.stage, kind, Version::NEWEST.minor);
            if matches!(
                interpretation,
                Interpretation::Unavailable | Interpretation::NotInSignature
            ) {
                let semantic = if element.kind == SemanticKind::Arbitrary {
                    "user's semantic"
                } else {
                    element.kind.name()
                };
                self.report(
                    "Sm.Semantic",
                    &format!(
                        "the {} signature of a {} shader takes no {semantic}",
                        kind.name(),
                        entry.stage.name()
                    ),
                );
                continue;
            }
            self.element(element, interpretation);
            self.interpolation(element, entry.stage, kind);
            self.require_within(
                element.stream.into(),
                0..=if has_streams { 3 } else { 0 },
                "Sm.StreamIndexRange",
                "its stream",
            );
            let is_in_strip =
                has_streams && element.stream != 0 && entry.geometry.output_topology != 1;
            self.require(
                !is_in_strip,
                "Sm.MultiStreamMustBePoint",
                "with several streams the output must be points",
            );

            // Microsoft's validator has no such rule, and crashes.
            self.require(
                !element.indices.is_empty(),
                "Meta.WellFormed",
                "it has no semantic index",
            );
            let is_in_pipeline_state =
                !self.is_library() && self.program.validator_version.at_least(1, 1);
            if is_in_pipeline_state && !element.indices.is_empty() {
                let rows = element.rows.into();
                let indices = element.indices.len() as u64;
                self.require_within(
                    indices,
                    rows..=rows,
                    "Container.ContentMatches",
                    "the number of its semantic indices",
                );
            }
            let name = element.name.to_ascii_uppercase();
            let is_new = element
                .indices
                .iter()
                .all(|&index| semantics.insert((element.stream, name.clone(), index)));
            if self.require(
                is_new,
                "Meta.NoSemanticOverlap",
                "an earlier element has the same semantic and index",
            ) {
                self.neighbours(
                    element,
                    interpretation,
                    &mut streams[element.stream as usize % 4],
                );
            }
            let must_be_whole = if entry.stage == Stage::Hull {
                SignatureKind::PatchOrPrimitive
            } else {
                SignatureKind::Output
            };
            let is_whole = self.accesses[index].columns[kind as usize][id]
                == (1 << element.columns.min(31)) - 1;
            if kind == must_be_whole
                && !is_whole
                && !matches!(element.kind, SemanticKind::Arbitrary | SemanticKind::Target)
            {
                self.report(
                    "Sm.UndefinedOutput",
                    "every column of a system value must be written, and no other",
                );
                self.require(
                    element.kind != SemanticKind::Position,
                    "Sm.CompletePosition",
                    "a position needs all four columns",
                );
            }
        }
        if self.accesses[index].reads_view_id
            && kind == SignatureKind::Input
            && self.program.model.stage == Stage::Pixel
        {
            let interpretation = Interpretation::Generated;
            let interpolation = Interpolation::Constant;
            let view_id = Shape {
                rows: 1,
                columns: 1,
                interpretation,
                interpolation,
                bits: 0,
            };
            self.place = Place::Entry(entry);
            self.require(
                streams[0].rows.first_fit(&view_id, 0).is_some(),
                "Sm.ViewIDNeedsSlot",
                "its inputs leave no room for the view id",
            );
        }
    }

    /// What an element must be by itself.
    fn element(&mut self, element: &SignatureElement, interpretation: Interpretation) {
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
        match (
            matches!(
                interpretation,
                Interpretation::NotPacked | Interpretation::Shadow
            ),
            element.is_allocated(),
        ) {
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
            _ if is_depth(kind) => (is_float && columns == 1, "one float"),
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

    fn interpolation(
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
    fn neighbours(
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
        let kind_bit = 1
            << if is_depth(kind) {
                SemanticKind::Depth
            } else {
                kind
            } as u64;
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
            _ if is_depth(kind) => {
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
        if !element.is_allocated()
            || matches!(
                interpretation,
                Interpretation::NotPacked | Interpretation::Shadow
            )
        {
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

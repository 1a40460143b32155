//! An entry's signatures as a whole: their semantics, their sizes and whether the outputs are
//! written.

use rustc_hash::FxHashSet;

use super::signature_elements::Stream;
use super::validator::{Place, Validator};
use dxil::{
    Entry, Interpolation, Interpretation, SIGNATURE_ROWS, SemanticKind, Shape, SignatureElement,
    SignatureKind, Stage, Version,
};

pub fn scalars(signature: &[SignatureElement]) -> u64 {
    signature.iter().fold(0, |sum, element| {
        sum.saturating_add(u64::from(element.rows) * u64::from(element.columns))
    })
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
            .find(|output| output.kind.is_depth());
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
}

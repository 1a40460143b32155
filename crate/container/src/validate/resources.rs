//! The records of `!dx.resources`.

use super::findings::describe;
use super::validator::{Place, Validator};
use dxil::{ComponentType, Resource, ResourceClass, ResourceKind, Stage};
use ir::Type;

const STRIDE_BYTES: u64 = 2048;
const CBUFFER_BYTES: u64 = 65536;
const TEXEL_BYTES: u64 = 16;

/// The places of each range `[space, first, last]` that meets one that starts no later, and of that
/// one.
pub fn overlaps(ranges: &[[u32; 3]]) -> Vec<(usize, usize)> {
    let mut order: Vec<_> = (0..)
        .zip(ranges)
        .map(|(place, &[space, first, _])| [space, first, place])
        .collect();
    order.sort_unstable();
    let mut found = Vec::new();
    let mut furthest = None::<usize>;
    for place in order.into_iter().map(|key| key[2] as usize) {
        let [space, first, last] = ranges[place];
        let earlier = furthest.filter(|&earlier| ranges[earlier][0] == space);
        found.extend(
            earlier
                .filter(|&earlier| ranges[earlier][2] >= first && last >= ranges[earlier][1])
                .map(|earlier| (place, earlier)),
        );
        furthest = earlier
            .filter(|&earlier| ranges[earlier][2] >= last)
            .or(Some(place));
    }
    found
}

impl Validator<'_> {
    pub(super) fn resources(&mut self) {
        for list in &self.program.resources {
            for (place, resource) in (0..).zip(list) {
                self.place = Place::Resource(resource);
                self.require_within(
                    resource.id.into(),
                    place..=place,
                    "Meta.DenseResIDs",
                    "its id",
                );
                self.resource(resource);
            }
            let bound: Vec<_> = list
                .iter()
                .filter(|resource| resource.lower_bound != u32::MAX || !self.is_library())
                .collect();
            let ranges = bound.iter().map(|resource| {
                let first = resource.lower_bound;
                let count = resource.range_size;
                [
                    resource.space,
                    first,
                    Some(first.wrapping_add(count).wrapping_sub(1))
                        .filter(|&last| last >= first)
                        .unwrap_or(count),
                ]
            });
            for (later, earlier) in overlaps(&ranges.collect::<Vec<_>>()) {
                self.place = Place::Resource(bound[later]);
                self.report(
                    "Sm.ResourceRangeOverlap",
                    &format!(
                        "its registers overlap those of the {}",
                        describe(bound[earlier])
                    ),
                );
            }
        }
    }

    fn resource(&mut self, resource: &Resource) {
        let module = self.module;
        let properties = resource.properties;
        let first = resource
            .global(module)
            .and_then(|global| self.handles.resource_of_global(global));
        let is_alone = !self.is_library()
            || first.is_none_or(|first| first.properties.words() == properties.words());
        self.require(
            is_alone,
            "Instr.ResourceMapToSingleEntry",
            "its global also stands for another resource",
        );
        match properties.class {
            ResourceClass::Srv => self.view(resource),
            ResourceClass::Uav => {
                let has_pixels = matches!(self.program.model.stage, Stage::Pixel | Stage::Library);
                self.require(
                    !properties.is_rasterizer_ordered || has_pixels,
                    "Sm.ROVOnlyInPS",
                    "only a pixel shader has rasterizer ordered views",
                );
                let is_cube = properties.kind.is_cube();
                self.require(
                    !is_cube,
                    "Sm.InvalidTextureKindOnUAV",
                    "a UAV cannot be a cube",
                );
                if properties.has_counter {
                    self.require(
                        properties.kind == ResourceKind::StructuredBuffer,
                        "Sm.CounterOnlyOnStructBuf",
                        "only a structured buffer has a counter",
                    );
                    self.require(
                        !properties.is_globally_coherent,
                        "Meta.GlcNotOnAppendConsume",
                        "a buffer with a counter cannot be globally coherent",
                    );
                }
                self.view(resource);
            }
            ResourceClass::CBuffer => {
                let ty = resource
                    .declared_type(module)
                    .and_then(|ty| match module.types[ty] {
                        Type::Array { element, .. } => Some(element),
                        _ => (resource.range_size == 1).then_some(ty),
                    });
                let is_struct =
                    ty.is_some_and(|ty| matches!(module.types[ty], Type::Struct { .. }));
                self.require(
                    is_struct,
                    "Sm.CBufferTemplateTypeMustBeStruct",
                    "its symbol must point to a struct, or for several registers to an array of them",
                );
                self.require_within(
                    properties.size.into(),
                    0..=CBUFFER_BYTES,
                    "Sm.CBufferSize",
                    "its size in bytes",
                );
            }
            ResourceClass::Sampler => {
                self.require(
                    properties.sampler_mode != 3,
                    "Meta.ValidSamplerMode",
                    "a sampler's mode is 0, 1 or 2",
                );
            }
        }
    }

    /// An SRV or a UAV.
    fn view(&mut self, resource: &Resource) {
        let properties = resource.properties;
        let kind = resource.properties.kind;
        if matches!(
            kind,
            ResourceKind::Invalid | ResourceKind::CBuffer | ResourceKind::Sampler
        ) {
            return self.report(
                "Sm.InvalidResourceKind",
                "it has no kind of buffer or texture",
            );
        }
        if kind.is_feedback() {
            self.require(
                properties.feedback_type < 2,
                "Sm.InvalidSamplerFeedbackType",
                "the kind of feedback is 0 or 1",
            );
        } else if !kind.is_multisampled() && kind != ResourceKind::AccelerationStructure {
            self.require(
                properties.sample_count == 0,
                "Sm.SampleCountOnlyOn2DMS",
                "only a multisampled texture has a sample count",
            );
        }
        let has_components = (ComponentType::I16..=ComponentType::F64)
            .contains(&properties.component_type)
            || matches!(
                properties.component_type,
                ComponentType::SNormF32 | ComponentType::UNormF32
            );
        self.require(
            has_components || kind.is_raw_or_structured() || kind.is_feedback(),
            "Sm.InvalidResourceCompType",
            "a resource cannot have this component type",
        );
        if kind == ResourceKind::StructuredBuffer {
            let is_aligned =
                properties.stride.is_multiple_of(4) || self.program.has_native_16_bit();
            self.require(
                is_aligned,
                "Meta.StructBufAlignment",
                "without native 16-bit types a stride must be a multiple of 4",
            );
            self.require_within(
                properties.stride.into(),
                0..=STRIDE_BYTES,
                "Meta.StructBufAlignmentOutOfBound",
                "its stride in bytes",
            );
        }
        match resource.element_type(self.module) {
            _ if !kind.is_typed() => {}
            Some(element) => self.require_within(
                self.module.types.size(element),
                0..=TEXEL_BYTES,
                "Meta.TextureType",
                "the size of an element in bytes",
            ),
            None => self.report(
                "Meta.TextureType",
                "its symbol must point to a struct that starts with an element",
            ),
        }
    }
}

//! The operations that read a texture, with their samplers, coordinates and offsets.

use super::facts::Call;
use super::validator::Validator;
use dxil::{ComponentType, DxOp, ResourceClass, ResourceKind, ResourceProperties};
use ir::Value;

impl Validator<'_> {
    pub(super) fn texture_load(&mut self, Call { args, .. }: Call, resource: ResourceProperties) {
        let module = self.module;
        let kind = resource.kind;
        let offsets = &args[5..8];
        let has_level = !module.is_undefined(args[1]);
        self.require_loadable(resource);
        if resource.class == ResourceClass::Uav {
            self.require(
                offsets.iter().all(|&offset| module.is_undefined(offset)),
                "Instr.OffsetOnUAVLoad",
                "a load from a UAV takes no offsets",
            );
            self.require(
                !has_level || kind.is_multisampled(),
                "Instr.MipOnUAVLoad",
                "a load from a UAV takes no mip level",
            );
        }
        let has_texels = kind.is_texture() && !kind.is_cube();
        if self.require(
            has_texels,
            "Instr.ResourceKindForTextureLoad",
            "TextureLoad needs a texture that is no cube",
        ) {
            self.require(
                has_level || !kind.is_multisampled(),
                "Instr.SampleIndexForLoad2DMS",
                "a multisampled texture needs a sample index",
            );
            self.texel_offsets(offsets, kind);
        }
    }

    fn texel_offsets(&mut self, offsets: &[Value], kind: ResourceKind) {
        let module = self.module;
        for (index, &offset) in offsets.iter().enumerate() {
            let is_given = !module.is_undefined(offset);
            if index > 0 && index >= kind.offsets() {
                self.require(
                    !is_given,
                    "Instr.ResourceOffsetTooMany",
                    "there are more offsets than the texture has dimensions",
                );
            } else if !module.is_undefined(offsets[0])
                && self.require(is_given, "Instr.ResourceOffsetMiss", "an offset is missing")
            {
                let is_small = self.has_model(7)
                    || module
                        .as_signed(offset)
                        .is_some_and(|offset| (-8..8).contains(&offset));
                if !is_small {
                    self.report_with_help(
                        "Instr.TextureOffset",
                        "before shader model 6.7 an offset must be a constant from -8 to 7",
                        "add it to the coordinates, or raise the shader model",
                    );
                }
            }
        }
    }

    fn coordinates(&mut self, coordinates: &[Value], count: usize) {
        for (index, &coordinate) in coordinates.iter().enumerate() {
            match (self.module.is_undefined(coordinate), index < count) {
                (true, true) => {
                    self.report("Instr.ResourceCoordinateMiss", "a coordinate is missing")
                }
                (false, false) => self.report(
                    "Instr.ResourceCoordinateTooMany",
                    "a coordinate that the texture lacks must be undef",
                ),
                _ => {}
            }
        }
    }

    /// A sample, a gather or `CalculateLOD`.
    pub(super) fn filtered_access(
        &mut self,
        Call { op, args, .. }: Call,
        texture: ResourceProperties,
        sampler: ResourceProperties,
    ) {
        let module = self.module;
        let kind = texture.kind;
        let compares = matches!(
            op,
            DxOp::SampleCmp
                | DxOp::SampleCmpLevelZero
                | DxOp::SampleCmpLevel
                | DxOp::SampleCmpGrad
                | DxOp::SampleCmpBias
                | DxOp::TextureGatherCmp
        );
        let sampler_compares = sampler.sampler_mode == ResourceProperties::COMPARISON_SAMPLER;
        let (rule, suits) = match op {
            DxOp::CalculateLOD => (
                "Instr.SamplerModeForLOD",
                !sampler_compares || self.has_model(8),
            ),
            _ if compares => ("Instr.SamplerModeForSampleC", sampler_compares),
            _ => ("Instr.SamplerModeForSample", !sampler_compares),
        };
        let message = if compares {
            "the operation needs a comparison sampler"
        } else {
            "the operation needs a sampler that does not compare"
        };
        self.require(
            suits && sampler.class == ResourceClass::Sampler,
            rule,
            message,
        );
        self.require(
            texture.class == ResourceClass::Srv,
            "Instr.ResourceClassForSamplerGather",
            "only an SRV can be sampled",
        );
        if op.is_gradient() {
            self.require_derivatives();
        }

        let is_cube = kind.is_cube();
        let is_filterable = kind.is_texture() && !kind.is_multisampled();
        let (rule, suits) = match op {
            DxOp::CalculateLOD => ("Instr.ResourceKindForCalcLOD", is_filterable),
            DxOp::TextureGather | DxOp::TextureGatherCmp => (
                "Instr.ResourceKindForGather",
                is_cube || matches!(kind, ResourceKind::Texture2D | ResourceKind::Texture2DArray),
            ),
            _ if compares => (
                "Instr.ResourceKindForSampleC",
                is_filterable && kind != ResourceKind::Texture3D,
            ),
            _ => ("Instr.ResourceKindForSample", is_filterable),
        };
        if !suits {
            return self.report(
                rule,
                &format!("{} does not work on a {}", op.name(), kind.name()),
            );
        }
        if op == DxOp::CalculateLOD {
            let has_slice = matches!(
                kind,
                ResourceKind::Texture1DArray
                    | ResourceKind::Texture2DArray
                    | ResourceKind::TextureCubeArray
            );
            return self.coordinates(&args[2..5], kind.coordinates() - usize::from(has_slice));
        }
        self.coordinates(&args[2..6], kind.coordinates());
        if matches!(op, DxOp::TextureGather | DxOp::TextureGatherCmp) {
            let [has_first, has_second] =
                [args[6], args[7]].map(|offset| !module.is_undefined(offset));
            self.require(
                !is_cube || !(has_first || has_second),
                "Instr.ResourceOffsetTooMany",
                "a cube takes no offsets",
            );
            self.require(
                is_cube || !has_first || has_second,
                "Instr.ResourceOffsetMiss",
                "an offset is missing",
            );
            return;
        }
        self.texel_offsets(&args[6..9], kind);
        let component = texture.component_type;
        let takes_integers = self.has_model(7)
            && !compares
            && (ComponentType::I16..=ComponentType::U32).contains(&component);
        let is_sampled = (component.is_float() && component.bits() <= 32) || takes_integers;
        self.require(
            is_sampled,
            "Instr.SampleCompType",
            "a sampled texture must hold floats of 16 or 32 bits, or from shader model 6.7 such integers",
        );
        if matches!(op, DxOp::SampleBias | DxOp::SampleCmpBias) {
            let is_wild = module
                .as_float(args[args.len() - 2])
                .is_some_and(|bias| bias < -16.0 || bias as f32 > 15.99);
            self.require(
                !is_wild,
                "Instr.ImmBiasForSampleB",
                "a constant bias must be from -16 to 15.99",
            );
        }
    }
}

//! A root signature's static samplers, for whoever samples with them.

use super::fields::Field;
use super::signature::RootSignature;
use super::values::StageAccess;
use crate::Stage;

/// The fields of `D3D12_STATIC_SAMPLER_DESC1`, with Direct3D's numbers for its enums.
pub struct StaticSampler {
    pub register: u32,
    pub space: u32,
    pub filter: u32,
    pub address: [u32; 3],
    pub mip_lod_bias: f32,
    pub comparison: u32,
    pub border_color: u32,
    pub min_lod: f32,
    pub max_lod: f32,
    pub flags: u32,
    visibility: u32,
}

impl StaticSampler {
    pub fn is_visible_to(&self, stage: Stage) -> bool {
        StageAccess::of(stage).sees(self.visibility)
    }
}

impl RootSignature {
    pub fn static_samplers(&self) -> impl Iterator<Item = StaticSampler> {
        self.samplers.iter().map(|sampler| StaticSampler {
            register: sampler[Field::Register],
            space: sampler[Field::Space],
            filter: sampler[Field::Filter],
            address: [
                sampler[Field::AddressU],
                sampler[Field::AddressV],
                sampler[Field::AddressW],
            ],
            mip_lod_bias: f32::from_bits(sampler[Field::MipLodBias]),
            comparison: sampler[Field::Comparison],
            border_color: sampler[Field::BorderColor],
            min_lod: f32::from_bits(sampler[Field::MinLod]),
            max_lod: f32::from_bits(sampler[Field::MaxLod]),
            flags: sampler[Field::SamplerFlags],
            visibility: sampler[Field::Visibility],
        })
    }
}

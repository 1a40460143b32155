//! A sampler, from the pipeline file or from the root signature.

use serde::Deserialize;

use super::comparison::Comparison;
use super::json::Node;
use super::schema::{Filter, SamplerEntry};
use dxil::root_signature::StaticSampler;
use source::Result;

/// What a coordinate outside the texture reads.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Address {
    Clamp,
    Wrap,
    Mirror,
    MirrorOnce,
    Border,
}

/// How a filter combines the texels that it reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reduction {
    Average,
    Minimum,
    Maximum,
}

#[derive(Clone, Copy)]
pub struct Sampler {
    pub min_filter: Filter,
    pub mag_filter: Filter,
    pub mip_filter: Filter,
    pub reduction: Reduction,
    pub address: [Address; 3],
    pub border: [f64; 4],
    pub comparison: Comparison,
    pub lod_bias: f64,
    pub min_lod: f64,
    pub max_lod: f64,
    /// Whether coordinates count texels, and do not run from 0 to 1.
    pub counts_texels: bool,
}

impl Sampler {
    pub const DEFAULT: Sampler = Sampler {
        min_filter: Filter::Point,
        mag_filter: Filter::Point,
        mip_filter: Filter::Point,
        reduction: Reduction::Average,
        address: [Address::Clamp; 3],
        border: [0.0; 4],
        comparison: Comparison::LessEqual,
        lod_bias: 0.0,
        min_lod: 0.0,
        max_lod: f64::INFINITY,
        counts_texels: false,
    };

    pub fn read(node: &Node) -> Result<Sampler> {
        let entry: SamplerEntry = node.read_object()?;
        let filter = entry.filter.unwrap_or(Filter::Point);
        let mut sampler = Sampler {
            min_filter: filter,
            mag_filter: filter,
            mip_filter: entry.mip_filter.unwrap_or(filter),
            comparison: entry.compare.unwrap_or(Comparison::LessEqual),
            ..Sampler::DEFAULT
        };
        match entry.address.map(|modes| node.member("address", modes)) {
            Some(modes) if modes.is_array() => {
                for (address, mode) in sampler.address.iter_mut().zip(modes.items(3)?) {
                    *address = mode.read()?;
                }
            }
            Some(mode) => sampler.address = [mode.read()?; 3],
            None => {}
        }
        if let Some(colour) = entry.border {
            for (channel, value) in sampler
                .border
                .iter_mut()
                .zip(node.member("border", colour).items(4)?)
            {
                *channel = value
                    .number_text()
                    .parse()
                    .map_err(|_| value.error("expected a number"))?;
            }
        }
        Ok(sampler)
    }

    /// Decodes Direct3D's numbers. An anisotropic filter has the bits of a linear one, and is taken
    /// for that.
    pub fn from_static(sampler: &StaticSampler) -> Sampler {
        const NON_NORMALIZED_COORDINATES: u32 = 2;
        let filter_at = |bit: u32| {
            if sampler.filter >> bit & 1 == 0 {
                Filter::Point
            } else {
                Filter::Linear
            }
        };
        let comparison = Comparison::ALL.get(sampler.comparison.wrapping_sub(1) as usize);
        Sampler {
            mip_filter: filter_at(0),
            mag_filter: filter_at(2),
            min_filter: filter_at(4),
            reduction: match sampler.filter >> 7 {
                2 => Reduction::Minimum,
                3 => Reduction::Maximum,
                _ => Reduction::Average,
            },
            address: sampler.address.map(|mode| match mode {
                1 => Address::Wrap,
                2 => Address::Mirror,
                4 => Address::Border,
                5 => Address::MirrorOnce,
                _ => Address::Clamp,
            }),
            border: match sampler.border_color {
                0 => [0.0; 4],
                1 | 3 => [0.0, 0.0, 0.0, 1.0],
                _ => [1.0; 4],
            },
            comparison: comparison.copied().unwrap_or(Comparison::Never),
            lod_bias: sampler.mip_lod_bias.into(),
            min_lod: sampler.min_lod.into(),
            max_lod: sampler.max_lod.into(),
            counts_texels: sampler.flags & NON_NORMALIZED_COORDINATES != 0,
        }
    }
}

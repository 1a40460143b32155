//! Sampling and gathering: which mip levels and texels an operation reads, and how it combines
//! them.

use std::array::from_fn;

use super::footprint::{Footprint, Point};
use super::sampled::Sampled;
use super::{cube, typed};
use crate::operations::{Fields, fields};
use crate::pipeline::{Filter, Reduction};
use crate::scalar::{self, I32, Scalar};
use crate::wave::lanes::Gradients;
use dxil::{DxOp, ResourceKind};

impl Sampled<'_> {
    /// `operands` are four coordinates and the offsets, then what the operation adds. `quad_lod` is
    /// the level of detail that the quad gives, if the operation takes derivatives.
    pub fn execute(&self, op: DxOp, operands: &[u64], quad_lod: f64) -> Fields {
        let float = |position: usize| Scalar::Float.decode(operands[position]);
        let coordinates = from_fn(float);
        let point = self.point(coordinates, &operands[4..7]);
        let bias = self.sampler.lod_bias;
        let implicit_lod = quad_lod + bias;
        let lod_from_gradients_at = |position: usize| {
            let gradients = from_fn(|along| from_fn(|axis| float(position + 3 * along + axis)));
            self.level_of_detail(operands, &gradients) + bias
        };
        let gathered_channel = operands[6] as usize & 3;
        let reference = Some(float(7));
        let (lod, reference) = match op {
            DxOp::TextureGather => {
                return self.gather(&point, |texel| self.load(texel)[gathered_channel]);
            }
            DxOp::TextureGatherCmp => {
                return self.gather(&point, |texel| {
                    self.ty.encode(
                        self.compare(float(7), self.texels(&[texel])[0][gathered_channel])
                            .into(),
                    )
                });
            }
            DxOp::TextureGatherRaw => {
                return self.gather(&point, |texel| self.load_raw(texel).unwrap_or(0));
            }
            DxOp::CalculateLOD => {
                let is_clamped = operands[3] != 0;
                let lod = if is_clamped {
                    self.clamp(implicit_lod)
                } else {
                    implicit_lod
                };
                return fields(&[self.ty.encode(lod)]);
            }
            // Each `max` applies the operation's own least level of detail.
            DxOp::Sample => (implicit_lod.max(float(7)), None),
            DxOp::SampleBias => ((implicit_lod + float(7)).max(float(8)), None),
            DxOp::SampleLevel => (float(7) + bias, None),
            DxOp::SampleGrad => (lod_from_gradients_at(7).max(float(13)), None),
            DxOp::SampleCmp => (implicit_lod.max(float(8)), reference),
            DxOp::SampleCmpBias => ((implicit_lod + float(8)).max(float(9)), reference),
            DxOp::SampleCmpLevel => (float(8) + bias, reference),
            DxOp::SampleCmpGrad => (lod_from_gradients_at(8).max(float(14)), reference),
            _ => (bias, reference),
        };
        match self.axes {
            1 => self.sample::<2>(&point, lod, reference),
            2 => self.sample::<4>(&point, lod, reference),
            _ => self.sample::<8>(&point, lod, reference),
        }
    }

    /// Clamps a level of detail to the sampler's range. A NaN becomes the least.
    fn clamp_to_sampler(&self, lod: f64) -> f64 {
        lod.max(self.sampler.min_lod).min(self.sampler.max_lod)
    }

    /// Clamps a level of detail to the sampler's range and to the texture's levels.
    fn clamp(&self, lod: f64) -> f64 {
        let lod = self.clamp_to_sampler(lod);
        if lod > 0.0 {
            lod.min((self.data.levels.len() - 1) as f64)
        } else {
            0.0
        }
    }

    fn point(&self, coordinates: [f64; 4], offsets: &[u64]) -> Point {
        let [x, y, z, w] = coordinates;
        let slices = i64::from(self.data.levels[0].size[2]);
        let nearest =
            |slice: f64, count: i64| (slice.round_ties_even() as i64).min(count - 1).max(0);
        if self.is_cube {
            let face = cube::face_of([x, y, z]);
            let cube = if self.kind == ResourceKind::TextureCube {
                0
            } else {
                nearest(w, slices / 6)
            };
            return Point {
                position: cube::project([x, y, z], face),
                offset: [0; 3],
                slice: cube * 6 + face as i64,
            };
        }

        let slice = if self.is_array {
            nearest(coordinates[self.axes], slices)
        } else {
            0
        };
        Point {
            position: [x, y, z],
            offset: from_fn(|axis| I32.signed(offsets[axis])),
            slice,
        }
    }

    /// Only for a cube does it depend on the coordinates, which are the first of `operands`.
    pub fn level_of_detail(&self, operands: &[u64], gradients: &Gradients) -> f64 {
        let size = self.data.levels[0].size;
        let squared_length = |mut change: [f64; 3]| {
            if self.is_cube {
                change = cube::change_on_face(
                    from_fn(|axis| Scalar::Float.decode(operands[axis])),
                    change,
                );
            }
            let texels: [f64; 3] = from_fn(|axis| change[axis] * f64::from(size[axis]));
            texels
                .iter()
                .take(self.axes)
                .map(|length| length * length)
                .sum::<f64>()
        };
        libm::log2(squared_length(gradients[0]).max(squared_length(gradients[1]))) / 2.0
    }

    /// With a `reference`, what is filtered is each texel's comparison with it.
    fn sample<const CORNERS: usize>(
        &self,
        point: &Point,
        lod: f64,
        reference: Option<f64>,
    ) -> Fields {
        let clamped = self.clamp(lod);
        let nearest_mip = || usize::from((clamped + 0.5) as u8);
        // Integers cannot be blended.
        if !self.ty.is_float() {
            let footprint =
                Footprint::<CORNERS>::new(self, point, nearest_mip(), Filter::Point, 1.0);
            return self.load(footprint.elements[0]);
        }
        let is_minified = self.clamp_to_sampler(lod) > 0.0;
        let filter = if is_minified {
            self.sampler.min_filter
        } else {
            self.sampler.mag_filter
        };
        let (mip, blend) = match self.sampler.mip_filter {
            Filter::Linear => {
                let mip = clamped as u8;
                (mip.into(), clamped - f64::from(mip))
            }
            Filter::Point => (nearest_mip(), 0.0),
        };
        // `min` and `max` take the other operand for a NaN.
        let mut result = [if self.sampler.reduction == Reduction::Average {
            -0.0
        } else {
            f64::NAN
        }; 4];
        let levels = if blend == 0.0 { 1 } else { 2 };
        for (mip, &weight) in (mip..).zip(&[1.0 - blend, blend][..levels]) {
            let footprint = Footprint::<CORNERS>::new(self, point, mip, filter, weight);
            let mut texels = self.texels(&footprint.elements);
            if let Some(reference) = reference {
                for texel in &mut texels {
                    *texel = [self.compare(reference, texel[0]); 4];
                }
            }
            let weights = &footprint.weights;
            result = match self.sampler.reduction {
                Reduction::Average => reduce(result, &texels, weights, |sum, texel, weight| {
                    sum + weight * texel
                }),
                Reduction::Minimum => {
                    reduce(result, &texels, weights, |least, texel, _| least.min(texel))
                }
                Reduction::Maximum => {
                    reduce(result, &texels, weights, |most, texel, _| most.max(texel))
                }
            };
        }
        fields(&self.ty.encode_four(result))
    }

    /// The four texels that a linear filter would blend, anticlockwise from the lower left.
    fn gather(&self, point: &Point, read: impl Fn(i64) -> u64) -> Fields {
        let footprint = Footprint::<4>::new(self, point, 0, Filter::Linear, 1.0);
        fields(&[2, 3, 1, 0].map(|corner| read(footprint.elements[corner])))
    }

    /// A texel as the shader's type. A negative element is the border.
    fn load(&self, element: i64) -> Fields {
        match u64::try_from(element) {
            Ok(element) => typed::load(self.data, Some(element), self.ty),
            Err(_) => fields(&self.sampler.border.map(|number| self.ty.of_number(number))),
        }
    }

    /// Texels as numbers that the shader's floating-point type can hold.
    #[inline]
    fn texels<const N: usize>(&self, elements: &[i64; N]) -> [[f32; 4]; N] {
        let mut texels = self.data.texels(elements, self.border);
        self.ty.narrow(texels.as_flattened_mut());
        texels
    }

    fn load_raw(&self, element: i64) -> Option<u64> {
        let size = self.ty.bytes().min(self.data.element_bytes() as usize);
        let offset = typed::offset(self.data, element.try_into().ok())?;
        scalar::read(&self.data.bytes, offset, size)
    }

    fn compare(&self, reference: f64, texel: f32) -> f32 {
        u8::from(self.sampler.comparison.passes(reference, texel.into())).into()
    }
}

/// Takes texels into each channel of `result`. `combine` is given the channel so far, the texel's
/// channel and its weight.
#[inline]
fn reduce(
    mut result: [f64; 4],
    texels: &[[f32; 4]],
    weights: &[f64],
    combine: impl Fn(f64, f64, f64) -> f64,
) -> [f64; 4] {
    for (texel, &weight) in texels.iter().zip(weights) {
        // An infinite texel with no weight must not make the sum a NaN.
        if weight != 0.0 {
            result = from_fn(|channel| combine(result[channel], texel[channel].into(), weight));
        }
    }
    result
}

//! Sampling and gathering: which mip levels and texels an operation reads, and how it combines
//! them.

use super::footprint::{Footprint, Point};
use super::sampled::Sampled;
use super::{cube, typed};
use crate::operations::{Fields, fields};
use crate::pipeline::{Filter, Reduction};
use crate::scalar::{self, I32, Scalar};
use crate::wave::lanes::Gradients;
use dxil::{DxOp, ResourceKind};

impl Sampled<'_> {
    /// `operands` are four coordinates and the offsets, then what the operation adds. `implicit` is
    /// what the quad gives as gradients.
    pub fn execute(&self, op: DxOp, operands: &[u64], implicit: Option<Gradients>) -> Fields {
        let float = |position: usize| Scalar::Float.decode(operands[position]);
        let coordinates = [0, 1, 2, 3].map(float);
        let point = self.point(coordinates, &operands[4..7]);
        let bias = self.sampler.lod_bias;
        let implicit_lod = implicit.map_or(0.0, |gradients| {
            self.level_of_detail(coordinates, gradients)
        }) + bias;
        let lod_from_gradients_at = |position: usize| {
            let gradients =
                [position, position + 3].map(|first| [first, first + 1, first + 2].map(float));
            self.level_of_detail(coordinates, gradients) + bias
        };
        let gathered_channel = operands[6] as usize & 3;
        let reference = Some(float(7));
        match op {
            DxOp::TextureGather => self.gather(&point, |texel| self.load(texel)[gathered_channel]),
            DxOp::TextureGatherCmp => self.gather(&point, |texel| {
                self.ty
                    .encode(self.compare(float(7), self.numbers(texel)[gathered_channel]))
            }),
            DxOp::TextureGatherRaw => {
                self.gather(&point, |texel| self.load_raw(texel).unwrap_or(0))
            }
            DxOp::CalculateLOD => {
                let is_clamped = operands[3] != 0;
                fields(&[self.ty.encode(if is_clamped {
                    self.clamp(implicit_lod)
                } else {
                    implicit_lod
                })])
            }
            // Each `max` applies the operation's own least level of detail.
            DxOp::Sample => self.sample(&point, implicit_lod.max(float(7)), None),
            DxOp::SampleBias => self.sample(&point, (implicit_lod + float(7)).max(float(8)), None),
            DxOp::SampleLevel => self.sample(&point, float(7) + bias, None),
            DxOp::SampleGrad => self.sample(&point, lod_from_gradients_at(7).max(float(13)), None),
            DxOp::SampleCmp => self.sample(&point, implicit_lod.max(float(8)), reference),
            DxOp::SampleCmpBias => {
                self.sample(&point, (implicit_lod + float(8)).max(float(9)), reference)
            }
            DxOp::SampleCmpLevel => self.sample(&point, float(8) + bias, reference),
            DxOp::SampleCmpGrad => {
                self.sample(&point, lod_from_gradients_at(8).max(float(14)), reference)
            }
            _ => self.sample(&point, bias, reference),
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
        if self.is_cube() {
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
        let is_array = self.kind.coordinates() > self.axes();
        let slice = if is_array {
            nearest(coordinates[self.axes()], slices)
        } else {
            0
        };
        Point {
            position: [x, y, z],
            offset: [0, 1, 2].map(|axis| I32.signed(offsets[axis])),
            slice,
        }
    }

    fn level_of_detail(&self, [x, y, z, _]: [f64; 4], gradients: Gradients) -> f64 {
        let [along_x, along_y] = gradients.map(|mut change| {
            if self.is_cube() {
                let face = cube::face_of([x, y, z]);
                let here = cube::project([x, y, z], face);
                let there = cube::project([x + change[0], y + change[1], z + change[2]], face);
                change = [there[0] - here[0], there[1] - here[1], 0.0];
            }
            let texels = change
                .iter()
                .zip(self.data.levels[0].size)
                .map(|(by, size)| by * f64::from(size));
            texels
                .take(self.axes())
                .map(|length| length * length)
                .sum::<f64>()
        });
        // These are the squares of the lengths.
        libm::log2(along_x.max(along_y)) / 2.0
    }

    /// With a `reference`, what is filtered is each texel's comparison with it.
    fn sample(&self, point: &Point, lod: f64, reference: Option<f64>) -> Fields {
        let nearest_mip = (self.clamp(lod) + 0.5) as usize;
        // Integers cannot be blended.
        if !self.ty.is_float() {
            return self.load(Footprint::new(self, point, nearest_mip, Filter::Point).element(0));
        }
        let is_minified = self.clamp_to_sampler(lod) > 0.0;
        let filter = if is_minified {
            self.sampler.min_filter
        } else {
            self.sampler.mag_filter
        };
        let lod = if self.sampler.mip_filter == Filter::Linear {
            self.clamp(lod)
        } else {
            nearest_mip as f64
        };
        let mip = lod as usize;
        let blend = lod - mip as f64;
        // `min` and `max` take the other operand for a NaN.
        let mut result = [if self.sampler.reduction == Reduction::Average {
            -0.0
        } else {
            f64::NAN
        }; 4];
        for (mip, mip_weight) in [(mip, 1.0 - blend), (mip + 1, blend)] {
            if mip_weight == 0.0 {
                continue;
            }
            let footprint = Footprint::new(self, point, mip, filter);
            for corner in 0..footprint.corners {
                let weight = footprint.weight(corner, mip_weight);
                // An infinite texel with no weight must not make the sum a NaN.
                if weight == 0.0 {
                    continue;
                }
                let texel = self.numbers(footprint.element(corner));
                let texel =
                    reference.map_or(texel, |reference| [self.compare(reference, texel[0]); 4]);
                result = match self.sampler.reduction {
                    Reduction::Average => {
                        [0, 1, 2, 3].map(|channel| result[channel] + weight * texel[channel])
                    }
                    Reduction::Minimum => {
                        [0, 1, 2, 3].map(|channel| result[channel].min(texel[channel]))
                    }
                    Reduction::Maximum => {
                        [0, 1, 2, 3].map(|channel| result[channel].max(texel[channel]))
                    }
                };
            }
        }
        fields(&result.map(|channel| self.ty.encode(channel)))
    }

    /// The four texels that a linear filter would blend, anticlockwise from the lower left.
    fn gather(&self, point: &Point, read: impl Fn(Option<u64>) -> u64) -> Fields {
        let footprint = Footprint::new(self, point, 0, Filter::Linear);
        fields(&[2, 3, 1, 0].map(|corner| read(footprint.element(corner))))
    }

    /// A texel as the shader's type. `None` is the border.
    fn load(&self, element: Option<u64>) -> Fields {
        match element {
            Some(_) => typed::load(self.data, element, self.ty),
            None => fields(&self.sampler.border.map(|number| self.ty.of_number(number))),
        }
    }

    /// A texel as numbers that the shader's floating-point type can hold. `None` is the border.
    #[inline]
    fn numbers(&self, element: Option<u64>) -> [f64; 4] {
        let numbers = element.map_or(self.sampler.border, |element| self.data.numbers(element));
        numbers.map(|number| self.ty.decode(self.ty.encode(number)))
    }

    fn load_raw(&self, element: Option<u64>) -> Option<u64> {
        let size = self.ty.bytes().min(self.data.element_bytes() as usize);
        scalar::read(&self.data.bytes, typed::offset(self.data, element)?, size)
    }

    fn compare(&self, reference: f64, texel: f64) -> f64 {
        u8::from(self.sampler.comparison.passes(reference, texel)).into()
    }
}

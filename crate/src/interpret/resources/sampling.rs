//! Sampling and gathering: address modes, point and linear filters, mip levels, comparisons and cubes.

use super::{cube, texture, typed};
use crate::dxil::DxOp::{self, *};
use crate::dxil::ResourceKind;
use crate::interpret::operations::{Fields, fields};
use crate::interpret::pipeline::{Address, Data, Filter, Level, Reduction, Sampler};
use crate::interpret::scalar::{self, I32, Scalar};
use crate::interpret::wave::lanes::Gradients;

/// A texture with a sampler, read as the type `ty`.
pub struct Sampled<'a> {
    pub data: &'a Data,
    pub kind: ResourceKind,
    pub sampler: &'a Sampler,
    pub ty: Scalar,
}

/// Where to sample.
struct Point {
    /// From 0 to 1 across the texture or the cube's face.
    position: [f64; 3],
    /// In texels.
    offset: [i64; 3],
    /// Of an array, or a cube's face.
    slice: i64,
}

impl Sampled<'_> {
    /// `operands` holds the arguments from the first coordinate on; `implicit` is what the quad gives as gradients.
    pub fn execute(&self, op: DxOp, operands: &[u64], implicit: Option<Gradients>) -> Fields {
        let float = |at: usize| Scalar::Float.decode(operands[at]);
        let coordinates = [0, 1, 2, 3].map(float);
        let point = self.point(coordinates, &operands[4..7]);
        let from = |gradients: Gradients| self.level_of_detail(coordinates, gradients);
        let given = |at: usize| {
            from([at, at + 3].map(|first| [first, first + 1, first + 2].map(float))) + self.sampler.lod_bias
        };
        let implicit = implicit.map_or(0.0, from) + self.sampler.lod_bias;
        let level = |at: usize| float(at) + self.sampler.lod_bias;
        let (lod, reference) = match op {
            TextureGather => return self.gather(&point, &|texel| self.load(texel)[operands[6] as usize & 3]),
            TextureGatherCmp => {
                let compare = |texel| self.compare(float(7), self.load(texel)[operands[6] as usize & 3]);
                return self.gather(&point, &|texel| self.ty.encode(compare(texel)));
            }
            TextureGatherRaw => return self.gather(&point, &|texel| self.load_raw(texel).unwrap_or(0)),
            CalculateLOD => {
                return fields(&[self.ty.encode(if operands[3] == 0 { implicit } else { self.clamp(implicit) })]);
            }
            Sample => (implicit.max(float(7)), None),
            SampleBias => ((implicit + float(7)).max(float(8)), None),
            SampleLevel => (level(7), None),
            SampleGrad => (given(7).max(float(13)), None),
            SampleCmp => (implicit.max(float(8)), Some(float(7))),
            SampleCmpBias => ((implicit + float(8)).max(float(9)), Some(float(7))),
            SampleCmpLevel => (level(8), Some(float(7))),
            SampleCmpGrad => (given(8).max(float(14)), Some(float(7))),
            _ => (self.sampler.lod_bias, Some(float(7))),
        };
        self.sample(&point, lod, reference)
    }

    fn is_cube(&self) -> bool {
        matches!(self.kind, ResourceKind::TextureCube | ResourceKind::TextureCubeArray)
    }

    /// How many axes are filtered.
    fn axes(&self) -> usize {
        if self.is_cube() { 2 } else { self.kind.offsets() }
    }

    /// Clamps a level of detail to the sampler's range. A NaN becomes the least.
    fn clamp_to_sampler(&self, lod: f64) -> f64 {
        lod.max(self.sampler.min_lod).min(self.sampler.max_lod)
    }

    /// Clamps a level of detail to the sampler's range and to the texture's levels.
    fn clamp(&self, lod: f64) -> f64 {
        let lod = self.clamp_to_sampler(lod);
        if lod > 0.0 { lod.min((self.data.levels.len() - 1) as f64) } else { 0.0 }
    }

    fn point(&self, [x, y, z, w]: [f64; 4], offsets: &[u64]) -> Point {
        let slices = i64::from(self.data.levels[0].size[2]);
        let nearest = |slice: f64, count: i64| (slice.round_ties_even() as i64).min(count - 1).max(0);
        if self.is_cube() {
            let face = cube::face_of([x, y, z]);
            let cube = if self.kind == ResourceKind::TextureCube { 0 } else { nearest(w, slices / 6) };
            return Point { position: cube::project([x, y, z], face), offset: [0; 3], slice: cube * 6 + face as i64 };
        }
        let is_array = self.kind.coordinates() > self.axes();
        let slice = if is_array { nearest([x, y, z, w][self.axes()], slices) } else { 0 };
        Point { position: [x, y, z], offset: [0, 1, 2].map(|axis| I32.signed(offsets[axis])), slice }
    }

    fn level_of_detail(&self, [x, y, z, _]: [f64; 4], gradients: Gradients) -> f64 {
        let [along_x, along_y] = gradients.map(|mut change| {
            if self.is_cube() {
                let face = cube::face_of([x, y, z]);
                let (here, there) = (
                    cube::project([x, y, z], face),
                    cube::project([x + change[0], y + change[1], z + change[2]], face),
                );
                change = [there[0] - here[0], there[1] - here[1], 0.0];
            }
            let texels = change.iter().zip(self.data.levels[0].size).map(|(by, size)| by * f64::from(size));
            texels.take(self.axes()).map(|length| length * length).sum::<f64>()
        });
        libm::log2(along_x.max(along_y)) / 2.0
    }

    fn sample(&self, point: &Point, lod: f64, reference: Option<f64>) -> Fields {
        let is_minified = self.clamp_to_sampler(lod) > 0.0;
        let filter = if is_minified { self.sampler.min_filter } else { self.sampler.mag_filter };
        // Integers cannot be blended.
        let is_linear = filter == Filter::Linear && self.ty.is_float();
        let blends_mips = self.sampler.mip_filter == Filter::Linear && self.ty.is_float();
        let lod = if blends_mips { self.clamp(lod) } else { (self.clamp(lod) + 0.5).floor() };
        let mip = lod as usize;
        let blend = lod - lod.floor();
        // `min` and `max` take the other operand for a NaN.
        let mut result = [if self.sampler.reduction == Reduction::Average { -0.0 } else { f64::NAN }; 4];
        for (level, level_weight) in self.data.levels[mip..].iter().zip([1.0 - blend, blend]) {
            let (first, fraction) = self.footprint(point, level, is_linear);
            for corner in 0..if is_linear { 1 << self.axes() } else { 1 } {
                let share = |axis: usize| if corner >> axis & 1 == 0 { 1.0 - fraction[axis] } else { fraction[axis] };
                let weight = level_weight * share(0) * share(1) * share(2);
                // An infinite texel with no weight must not make the sum a NaN.
                if weight == 0.0 {
                    continue;
                }
                let texel = self.load(self.corner(level, first, corner));
                if !self.ty.is_float() {
                    return texel;
                }
                for (result, &channel) in result.iter_mut().zip(&texel) {
                    let value =
                        reference.map_or(self.ty.decode(channel), |reference| self.compare(reference, texel[0]));
                    *result = match self.sampler.reduction {
                        Reduction::Average => *result + weight * value,
                        Reduction::Minimum => result.min(value),
                        Reduction::Maximum => result.max(value),
                    };
                }
            }
        }
        fields(&result.map(|channel| self.ty.encode(channel)))
    }

    /// The four texels that a linear filter would blend, anticlockwise from the lower left.
    fn gather(&self, point: &Point, read: &dyn Fn(Option<u64>) -> u64) -> Fields {
        let level = &self.data.levels[0];
        let (first, _) = self.footprint(point, level, true);
        fields(&[2, 3, 1, 0].map(|corner| read(self.corner(level, first, corner))))
    }

    /// The first texel that a filter reads, and how far the point lies toward the next on each axis.
    fn footprint(&self, point: &Point, level: &Level, is_linear: bool) -> ([i64; 3], [f64; 3]) {
        let (mut first, mut fraction) = ([0, 0, point.slice], [0.0; 3]);
        for axis in 0..self.axes() {
            let scale = if self.sampler.counts_texels { 1.0 } else { f64::from(level.size[axis]) };
            let exact = point.position[axis] * scale - if is_linear { 0.5 } else { 0.0 };
            // Direct3D picks texels in fixed point, with 8 bits of fraction.
            let whole = ((exact * 256.0).round_ties_even() / 256.0).floor();
            first[axis] = i64::from(whole as i32) + point.offset[axis];
            fraction[axis] = if is_linear && exact > whole { exact - whole } else { 0.0 };
        }
        (first, fraction)
    }

    /// The element one texel on from `first` along each axis that `corner` has a bit for. `None` is the border.
    fn corner(&self, level: &Level, first: [i64; 3], corner: i64) -> Option<u64> {
        let mut position = first;
        for axis in 0..self.axes() {
            let (at, size) = (first[axis] + (corner >> axis & 1), i64::from(level.size[axis]));
            position[axis] = match self.sampler.address[axis] {
                _ if self.is_cube() => at,
                Address::Clamp => at.clamp(0, size - 1),
                Address::Wrap => at.rem_euclid(size),
                Address::Mirror => at.rem_euclid(2 * size).min((!at).rem_euclid(2 * size)),
                Address::MirrorOnce => at.max(!at).min(size - 1),
                Address::Border => at,
            };
        }
        texture::texel(
            self.data,
            level,
            if self.is_cube() { cube::across_edge(position, level.size[0]) } else { position },
        )
    }

    fn load(&self, element: Option<u64>) -> Fields {
        if element.is_some() {
            typed::load(self.data, element, self.ty)
        } else {
            fields(&self.sampler.border.map(|number| self.ty.of_number(number)))
        }
    }

    fn load_raw(&self, element: Option<u64>) -> Option<u64> {
        let size = self.ty.bytes().min(self.data.element_bytes() as usize);
        scalar::read(&self.data.bytes, typed::offset(self.data, element)?, size)
    }

    fn compare(&self, reference: f64, texel: u64) -> f64 {
        let passes = self.sampler.comparison.passes(reference, self.ty.decode(texel));
        u8::from(passes).into()
    }
}

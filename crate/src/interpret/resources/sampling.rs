//! Sampling and gathering: address modes, point and linear filters, mip levels, comparisons and cubes.

use super::{texture, typed};
use crate::dxil::DxOp::{self, *};
use crate::dxil::ResourceKind;
use crate::interpret::lanes::Gradients;
use crate::interpret::operations::{Fields, fields};
use crate::interpret::pipeline::{Address, Binding, Level, Sampler};
use crate::interpret::scalar::{self, I32, Scalar};

/// For each face of a cube: the axis that it faces, then those that u and v follow, each with its sign.
const FACES: [[(usize, f64); 3]; 6] = [
    [(0, 1.0), (2, -1.0), (1, -1.0)],
    [(0, -1.0), (2, 1.0), (1, -1.0)],
    [(1, 1.0), (0, 1.0), (2, 1.0)],
    [(1, -1.0), (0, 1.0), (2, -1.0)],
    [(2, 1.0), (0, 1.0), (1, -1.0)],
    [(2, -1.0), (0, -1.0), (1, -1.0)],
];

/// A texture with a sampler, read as the type `ty`.
pub struct Sampled<'a> {
    pub binding: &'a Binding,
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
    /// `v` holds the arguments from the first coordinate on; `implicit` is what the quad gives as gradients.
    pub fn execute(&self, op: DxOp, v: &[u64], implicit: Option<Gradients>) -> Fields {
        let float = |at: usize| Scalar::Float.decode(v[at]);
        let coordinates = [0, 1, 2, 3].map(float);
        let point = self.point(coordinates, &v[4..7]);
        let from = |gradients: Gradients| self.level_of_detail(coordinates, gradients);
        let given = |at: usize| from([at, at + 3].map(|first| [first, first + 1, first + 2].map(float)));
        let implicit = implicit.map_or(0.0, from);
        let (lod, reference) = match op {
            TextureGather => return self.gather(&point, &|texel| self.load(texel)[v[6] as usize & 3]),
            TextureGatherCmp => {
                let compare = |texel| self.compare(float(7), self.load(texel)[v[6] as usize & 3]);
                return self.gather(&point, &|texel| self.ty.encode(compare(texel)));
            }
            TextureGatherRaw => return self.gather(&point, &|texel| self.load_raw(texel).unwrap_or(0)),
            CalculateLOD => return fields(&[self.ty.encode(if v[3] == 0 { implicit } else { self.clamp(implicit) })]),
            Sample => (implicit.max(float(7)), None),
            SampleBias => ((implicit + float(7)).max(float(8)), None),
            SampleLevel => (float(7), None),
            SampleGrad => (given(7).max(float(13)), None),
            SampleCmp => (implicit.max(float(8)), Some(float(7))),
            SampleCmpBias => ((implicit + float(8)).max(float(9)), Some(float(7))),
            SampleCmpLevel => (float(8), Some(float(7))),
            SampleCmpGrad => (given(8).max(float(14)), Some(float(7))),
            _ => (0.0, Some(float(7))),
        };
        self.sample(&point, self.clamp(lod), reference)
    }

    fn is_cube(&self) -> bool {
        matches!(self.kind, ResourceKind::TextureCube | ResourceKind::TextureCubeArray)
    }

    /// How many axes are filtered.
    fn axes(&self) -> usize {
        if self.is_cube() { 2 } else { self.kind.offsets() }
    }

    fn clamp(&self, lod: f64) -> f64 {
        if lod > 0.0 { lod.min((self.binding.levels.len() - 1) as f64) } else { 0.0 }
    }

    fn point(&self, [x, y, z, w]: [f64; 4], offsets: &[u64]) -> Point {
        let slices = i64::from(self.binding.levels[0].size[2]);
        let nearest = |slice: f64, count: i64| (slice.round_ties_even() as i64).min(count - 1).max(0);
        if self.is_cube() {
            let face = face_of([x, y, z]);
            let cube = if self.kind == ResourceKind::TextureCube { 0 } else { nearest(w, slices / 6) };
            return Point { position: project([x, y, z], face), offset: [0; 3], slice: cube * 6 + face as i64 };
        }
        let is_array = self.kind.coordinates() > self.axes();
        let slice = if is_array { nearest([x, y, z, w][self.axes()], slices) } else { 0 };
        Point { position: [x, y, z], offset: [0, 1, 2].map(|axis| I32.signed(offsets[axis])), slice }
    }

    fn level_of_detail(&self, [x, y, z, _]: [f64; 4], gradients: Gradients) -> f64 {
        let [along_x, along_y] = gradients.map(|mut change| {
            if self.is_cube() {
                let face = face_of([x, y, z]);
                let (here, there) =
                    (project([x, y, z], face), project([x + change[0], y + change[1], z + change[2]], face));
                change = [there[0] - here[0], there[1] - here[1], 0.0];
            }
            let texels = change.iter().zip(self.binding.levels[0].size).map(|(by, size)| by * f64::from(size));
            texels.take(self.axes()).map(|length| length * length).sum::<f64>()
        });
        libm::log2(along_x.max(along_y)) / 2.0
    }

    fn sample(&self, point: &Point, lod: f64, reference: Option<f64>) -> Fields {
        let lod = if self.sampler.is_linear_between_mips && self.ty.is_float() { lod } else { (lod + 0.5).floor() };
        let (mip, blend) = (lod as usize, lod - lod.floor());
        let is_linear = self.sampler.is_linear && self.ty.is_float();
        let mut sum = [-0.0; 4];
        for (level, level_weight) in self.binding.levels[mip..].iter().zip([1.0 - blend, blend]) {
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
                for (sum, &channel) in sum.iter_mut().zip(&texel) {
                    *sum += weight * reference.map_or(self.ty.decode(channel), |value| self.compare(value, texel[0]));
                }
            }
        }
        fields(&sum.map(|channel| self.ty.encode(channel)))
    }

    /// The four texels that a linear filter would blend, anticlockwise from the lower left.
    fn gather(&self, point: &Point, read: &dyn Fn(Option<u64>) -> u64) -> Fields {
        let level = &self.binding.levels[0];
        let (first, _) = self.footprint(point, level, true);
        fields(&[2, 3, 1, 0].map(|corner| read(self.corner(level, first, corner))))
    }

    /// The first texel that a filter reads, and how far the point lies toward the next on each axis.
    fn footprint(&self, point: &Point, level: &Level, is_linear: bool) -> ([i64; 3], [f64; 3]) {
        let (mut first, mut fraction) = ([0, 0, point.slice], [0.0; 3]);
        for axis in 0..self.axes() {
            let exact = point.position[axis] * f64::from(level.size[axis]) - if is_linear { 0.5 } else { 0.0 };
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
            self.binding,
            level,
            if self.is_cube() { across_edge(position, level.size[0]) } else { position },
        )
    }

    fn load(&self, element: Option<u64>) -> Fields {
        let border =
            |number: f64| if self.ty.is_float() { self.ty.encode(number) } else { self.ty.wrap(number as u64) };
        if element.is_some() {
            typed::load(self.binding, element, self.ty)
        } else {
            fields(&self.sampler.border.map(border))
        }
    }

    fn load_raw(&self, element: Option<u64>) -> Option<u64> {
        let size = self.ty.bytes().min(self.binding.element_bytes() as usize);
        scalar::read(&self.binding.bytes, typed::offset(self.binding, element)?, size)
    }

    fn compare(&self, reference: f64, texel: u64) -> f64 {
        let passing = self.sampler.passing_orders;
        let passes = match reference.partial_cmp(&self.ty.decode(texel)) {
            Some(order) => passing >> (order as i8 + 1) & 1 != 0,
            None => passing & 5 == 5,
        };
        u8::from(passes).into()
    }
}

fn face_of(direction: [f64; 3]) -> usize {
    let [x, y, z] = direction.map(f64::abs);
    let axis = if z >= x && z >= y { 2 } else { usize::from(y >= x) };
    2 * axis + usize::from(direction[axis] < 0.0)
}

fn project(direction: [f64; 3], face: usize) -> [f64; 3] {
    let [depth, u, v] = FACES[face].map(|(axis, sign)| direction[axis] * sign);
    [(u / depth + 1.0) / 2.0, (v / depth + 1.0) / 2.0, 0.0]
}

/// The texel of a cube that lies at `x` and `y` of a face, or just past its edge on the next face.
fn across_edge([x, y, slice]: [i64; 3], size: u32) -> [i64; 3] {
    let (size, mut direction) = (f64::from(size), [0.0; 3]);
    let centre = |at: i64| (2.0 * at as f64 + 1.0) / size - 1.0;
    for ((axis, sign), length) in FACES[slice as usize % 6].into_iter().zip([1.0, centre(x), centre(y)]) {
        direction[axis] = sign * length;
    }
    let face = face_of(direction);
    let [x, y, _] = project(direction, face).map(|at| (at * size).min(size - 1.0).max(0.0) as i64);
    [x, y, slice / 6 * 6 + face as i64]
}

//! The texels that a filter reads in one mip level, under the sampler's address modes, and their
//! weights.

use super::sampled::Sampled;
use super::{cube, texture};
use crate::pipeline::{Address, Data, Filter, Level};

/// Where to sample.
pub struct Point {
    /// From 0 to 1 across the texture or the cube's face.
    pub position: [f64; 3],
    /// In texels.
    pub offset: [i64; 3],
    /// Of an array, or a cube's face.
    pub slice: i64,
}

/// Direct3D picks texels in fixed point, with so many bits of fraction.
const SUBTEXEL_BITS: u32 = 8;

/// What a coordinate outside the level adds to the number of an element. It makes the sum negative.
const OUTSIDE: i64 = i64::MIN / 4;

/// The 2, 4 or 8 texels around a point. The number of a corner has a bit for each axis along which
/// it takes the second of two texels.
pub struct Footprint<const CORNERS: usize> {
    /// Each corner's element of the texture. The border is negative.
    pub elements: [i64; CORNERS],
    /// With a point filter, only corner 0 has a weight.
    pub weights: [f64; CORNERS],
}

impl<const CORNERS: usize> Footprint<CORNERS> {
    /// The weights add up to `total`.
    #[inline]
    pub fn new(sampled: &Sampled, point: &Point, mip: usize, filter: Filter, total: f64) -> Self {
        let level = &sampled.data.levels[mip];
        let is_linear = filter == Filter::Linear;
        let [width, height, slices] = level.size;
        let mut stride = i64::from(sampled.data.samples);
        let slice_stride = stride * i64::from(width) * i64::from(height);
        let first = level.first as i64 + offset(point.slice, slices.into(), slice_stride);
        let mut elements = [first; CORNERS];
        let mut weights = [total; CORNERS];
        let mut coordinates = [[0; 2]; 3];
        let axes = CORNERS.ilog2() as usize;
        for (axis, pair) in coordinates[..axes].iter_mut().enumerate() {
            let size = i64::from(level.size[axis]);
            let scale = if sampled.sampler.counts_texels {
                1.0
            } else {
                size as f64
            };
            let exact = point.position[axis] * scale - if is_linear { 0.5 } else { 0.0 };
            let (whole, fraction) = split(exact);
            let share = if is_linear { fraction } else { 0.0 };
            let shares = [1.0 - share, share];
            *pair = address(sampled.address[axis], whole + point.offset[axis], size);
            for corner in 0..CORNERS {
                let side = corner >> axis & 1;
                elements[corner] += offset(pair[side], size, stride);
                weights[corner] *= shares[side];
            }
            stride *= size;
        }
        if sampled.is_cube {
            cross_edges(
                sampled.data,
                level,
                &coordinates,
                point.slice,
                &mut elements,
            );
        }
        Footprint { elements, weights }
    }
}

/// Moves the corners that lie past the edge of a cube's face to the next face.
fn cross_edges(
    data: &Data,
    level: &Level,
    [x, y, _]: &[[i64; 2]; 3],
    face: i64,
    elements: &mut [i64],
) {
    for (corner, element) in elements.iter_mut().enumerate() {
        if *element < 0 {
            let position =
                cube::across_edge([x[corner & 1], y[corner >> 1 & 1], face], level.size[0]);
            *element = texture::texel(data, level, position).map_or(OUTSIDE, |texel| texel as i64);
        }
    }
}

/// What a coordinate adds to the number of an element.
#[inline]
fn offset(coordinate: i64, size: i64, stride: i64) -> i64 {
    if (0..size).contains(&coordinate) {
        coordinate * stride
    } else {
        OUTSIDE
    }
}

/// The texel at or before a position, and how far past it the position is. A NaN is at texel 0.
#[inline]
fn split(position: f64) -> (i64, f64) {
    // The last bit of this number is worth one subtexel. So adding it rounds to the nearest, and
    // leaves their count in the low bits, with no call of a library for rounding.
    const ROUNDER: f64 = (3_u64 << (f64::MANTISSA_DIGITS - 2 - SUBTEXEL_BITS)) as f64;
    let position = if position.is_nan() { 0.0 } else { position };
    let position = position.clamp(i32::MIN.into(), i32::MAX.into());
    let subtexels = (position + ROUNDER).to_bits() as i64 - ROUNDER.to_bits() as i64;
    let whole = subtexels >> SUBTEXEL_BITS;
    let fraction = position - whole as f64;
    (whole, if fraction > 0.0 { fraction } else { 0.0 })
}

/// The texels that a coordinate and the next stand for. In the border, they are outside the
/// texture.
#[inline]
fn address(mode: Address, first: i64, size: i64) -> [i64; 2] {
    let last = size - 1;
    match mode {
        Address::Clamp => [first.max(0).min(last), (first + 1).max(0).min(last)],
        Address::Wrap => {
            let wrapped = first.rem_euclid(size);
            [wrapped, if wrapped == last { 0 } else { wrapped + 1 }]
        }
        Address::Mirror => [mirror(first, size), mirror(first + 1, size)],
        Address::MirrorOnce => [reflect(first).min(last), reflect(first + 1).min(last)],
        Address::Border => [first, first + 1],
    }
}

/// The mirror image of texel n is -1 - n. This gives the one of the two that is not negative.
fn reflect(coordinate: i64) -> i64 {
    coordinate.max(-1 - coordinate)
}

fn mirror(coordinate: i64, size: i64) -> i64 {
    let in_period = coordinate.rem_euclid(2 * size);
    in_period.min(2 * size - 1 - in_period)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_within_half_a_subtexel_of_a_texel_is_at_that_texel() {
        let half_subtexel = 0.5 / 256.0;
        assert_eq!(split(2.25), (2, 0.25));
        assert_eq!(split(-2.25), (-3, 0.75));
        assert_eq!(split(3.0 - half_subtexel), (3, 0.0));
        assert_eq!(split(3.0 - 2.0 * half_subtexel), (2, 255.0 / 256.0));
        assert_eq!(split(f64::NAN), (0, 0.0));
        assert_eq!(split(f64::NEG_INFINITY), (i32::MIN.into(), 0.0));
    }

    #[test]
    fn each_address_mode_maps_the_pair_across_an_edge() {
        let cases = [
            (Address::Clamp, [[0, 0], [2, 2], [2, 2]]),
            (Address::Wrap, [[2, 0], [2, 0], [1, 2]]),
            (Address::Mirror, [[0, 0], [2, 2], [1, 0]]),
            (Address::MirrorOnce, [[0, 0], [2, 2], [2, 2]]),
            (Address::Border, [[-1, 0], [2, 3], [4, 5]]),
        ];
        for (mode, expected) in cases {
            assert_eq!([-1, 2, 4].map(|first| address(mode, first, 3)), expected);
        }
    }
}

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

/// A corner has a bit for each axis along which it takes the second of two texels.
pub struct Footprint<'a> {
    data: &'a Data,
    level: &'a Level,
    is_cube: bool,
    pub corners: usize,
    /// By axis, the two texels' coordinates and their shares.
    coordinates: [[i64; 2]; 3],
    shares: [[f64; 2]; 3],
}

impl<'a> Footprint<'a> {
    #[inline]
    pub fn new(sampled: &Sampled<'a>, point: &Point, mip: usize, filter: Filter) -> Footprint<'a> {
        let is_linear = filter == Filter::Linear;
        let mut footprint = Footprint {
            data: sampled.data,
            level: &sampled.data.levels[mip],
            is_cube: sampled.is_cube(),
            corners: if is_linear { 1 << sampled.axes() } else { 1 },
            coordinates: [[0; 2], [0; 2], [point.slice; 2]],
            shares: [[1.0, 0.0]; 3],
        };
        for axis in 0..sampled.axes() {
            let size = footprint.level.size[axis];
            let scale = if sampled.sampler.counts_texels {
                1.0
            } else {
                f64::from(size)
            };
            let exact = point.position[axis] * scale - if is_linear { 0.5 } else { 0.0 };
            // Direct3D picks texels in fixed point, with 8 bits of fraction.
            let whole = ((exact * 256.0).round_ties_even() / 256.0).floor();
            let first = i64::from(whole as i32) + point.offset[axis];
            // A cube has no address mode: past a face's edge lies the next face.
            let mode = if footprint.is_cube {
                Address::Border
            } else {
                sampled.sampler.address[axis]
            };
            footprint.coordinates[axis] =
                [first, first + 1].map(|coordinate| address(mode, coordinate, size.into()));
            if is_linear && exact > whole {
                footprint.shares[axis] = [1.0 - (exact - whole), exact - whole];
            }
        }
        footprint
    }

    /// A corner's part of `total`.
    #[inline]
    pub fn weight(&self, corner: usize, total: f64) -> f64 {
        (0..3).fold(total, |weight, axis| {
            weight * self.shares[axis][corner >> axis & 1]
        })
    }

    /// A corner's element of the texture. `None` is the border.
    #[inline]
    pub fn element(&self, corner: usize) -> Option<u64> {
        let position = [0, 1, 2].map(|axis| self.coordinates[axis][corner >> axis & 1]);
        let position = if self.is_cube {
            cube::across_edge(position, self.level.size[0])
        } else {
            position
        };
        texture::texel(self.data, self.level, position)
    }
}

/// The texel that a coordinate stands for. In the border, that is outside the texture.
#[inline]
fn address(mode: Address, coordinate: i64, size: i64) -> i64 {
    match mode {
        Address::Clamp => coordinate.clamp(0, size - 1),
        Address::Wrap => coordinate.rem_euclid(size),
        // The mirror image of texel n is -1 - n.
        Address::Mirror => coordinate
            .rem_euclid(2 * size)
            .min((-1 - coordinate).rem_euclid(2 * size)),
        Address::MirrorOnce => coordinate.max(-1 - coordinate).min(size - 1),
        Address::Border => coordinate,
    }
}

//! Where a texture's texels are, and its dimensions.

use crate::operations::{Fields, fields};
use crate::pipeline::{Data, Level};
use crate::scalar::{I32, Scalar};
use dxil::ResourceKind;

/// Direct3D's standard patterns for 1, 2, 4, 8 and 16 samples, in a row: x and y in sixteenths from
/// the corner.
const SAMPLE_POSITIONS: [u8; 31] = [
    0x88, 0xcc, 0x44, 0x62, 0xe6, 0x2a, 0xae, 0x95, 0x7b, 0xd9, 0x53, 0x3d, 0x17, 0xbf, 0xf1, 0x99,
    0x75, 0x5a, 0xc7, 0x36, 0xad, 0xdb, 0xb3, 0x6e, 0x81, 0x42, 0x2c, 0x08, 0xf4, 0xef, 0x10,
];

/// The number of a texel's first sample, if it is in the level.
#[inline]
pub fn texel(data: &Data, level: &Level, position: [i64; 3]) -> Option<u64> {
    let mut number = 0;
    for (&at, &size) in position.iter().zip(&level.size).rev() {
        number =
            number * u64::from(size) + u64::try_from(at).ok().filter(|&at| at < size.into())?;
    }
    Some(level.first + number * u64::from(data.samples))
}

/// The element that a load, store or atomic names. `detail` is a sample if the texture has them,
/// else a mip level.
pub fn element(
    data: &Data,
    kind: ResourceKind,
    detail: u64,
    coordinates: &[u64],
    offsets: &[u64],
) -> Option<u64> {
    let (mip, sample) = if kind.is_multisampled() {
        (0, detail)
    } else {
        (detail, 0)
    };
    let mut position = [0; 3];
    for (axis, &coordinate) in coordinates.iter().enumerate().take(kind.coordinates()) {
        // A slice of an array has no offset, and is always the third coordinate.
        if axis < kind.offsets() {
            let offset = offsets.get(axis).copied().unwrap_or(0);
            position[axis] = I32.signed(coordinate.wrapping_add(offset));
        } else {
            position[2] = I32.signed(coordinate);
        }
    }
    let first = texel(data, data.levels.get(usize::try_from(mip).ok()?)?, position)?;
    (sample < data.samples.into()).then(|| first + sample)
}

pub fn dimensions(data: &Data, kind: ResourceKind, mip: u64) -> Fields {
    let level = data.levels.get(if kind.is_multisampled() {
        0
    } else {
        mip as u32 as usize
    });
    let [width, height, depth] = level.map_or([0; 3], |level| level.size.map(u64::from));
    let last = if kind.is_multisampled() {
        data.samples.into()
    } else {
        data.levels.len() as u64
    };
    fields(&match kind {
        ResourceKind::Texture1DArray => [width, depth, 0, last],
        ResourceKind::TextureCubeArray => [width, height, depth / 6, last],
        _ => [width, height, depth, last],
    })
}

/// From the pixel's centre. A count with no standard pattern gives zeros.
pub fn sample_position(samples: u32, index: u64) -> Fields {
    let is_known = samples.is_power_of_two() && samples <= 16 && index < samples.into();
    let position = if is_known {
        SAMPLE_POSITIONS[samples as usize - 1 + index as usize]
    } else {
        0x88
    };
    fields(
        &[position >> 4, position & 15]
            .map(|sixteenths| Scalar::Float.encode(f64::from(sixteenths) / 16.0 - 0.5)),
    )
}

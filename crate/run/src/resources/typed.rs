//! The elements of typed buffers and textures, converted between their format and the shader's
//! type.

use crate::operations::{Fields, fields};
use crate::pipeline::{Data, Format};
use crate::scalar::{self, Scalar};

/// Where an element starts, if all of it is in range.
pub fn offset(data: &Data, element: Option<u64>) -> Option<u64> {
    let end = element?.checked_add(1)?.checked_mul(data.element_bytes())?;
    (end <= data.bytes.len() as u64).then(|| end - data.element_bytes())
}

/// The format and number of an element's channels. DXIL reaches a 64-bit channel as two 32-bit
/// ones.
fn channels(data: &Data, ty: Scalar) -> (Format, usize) {
    match data.format.bits {
        64 if ty.bits() < 64 => (Format::U32, (data.channels as usize * 2).min(4)),
        _ => (data.format, data.channels as usize),
    }
}

/// Channels that the format lacks read as (0, 0, 0, 1).
pub fn load(data: &Data, element: Option<u64>, ty: Scalar) -> Fields {
    let (format, count) = channels(data, ty);
    let start = offset(data, element);
    let mut loaded = fields(&[0, 0, 0, ty.one()]);
    for (channel, field) in loaded[..count].iter_mut().enumerate() {
        let read = |start: u64| {
            scalar::read(
                &data.bytes,
                start + (channel * format.bytes()) as u64,
                format.bytes(),
            )
        };
        *field = start
            .and_then(read)
            .map_or(0, |stored| format.load(stored, ty));
    }
    loaded
}

pub fn store(
    data: &mut Data,
    element: Option<u64>,
    ty: Scalar,
    values: &[u64],
    mask: u64,
) -> Fields {
    let (format, count) = channels(data, ty);
    match offset(data, element) {
        Some(start) => super::buffer::store(data, format, ty, start, &values[..count], mask),
        None => fields(&[]),
    }
}

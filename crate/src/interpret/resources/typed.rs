//! The elements of typed buffers and textures, converted between their format and the shader's type.

use crate::interpret::operations::{Fields, fields};
use crate::interpret::pipeline::{Binding, Format};
use crate::interpret::scalar::{self, Scalar};

/// Where an element starts, if all of it is in range.
pub fn offset(binding: &Binding, element: Option<u64>) -> Option<u64> {
    let end = element?.checked_add(1)?.checked_mul(binding.element_bytes())?;
    (end <= binding.bytes.len() as u64).then(|| end - binding.element_bytes())
}

/// The format and number of an element's channels. DXIL reaches a 64-bit channel as two 32-bit ones.
fn channels(binding: &Binding, ty: Scalar) -> (Format, usize) {
    match binding.format.bits {
        64 if ty.bits() < 64 => (Format::U32, (binding.channels as usize * 2).min(4)),
        _ => (binding.format, binding.channels as usize),
    }
}

/// Channels that the format lacks read as (0, 0, 0, 1).
pub fn load(binding: &Binding, element: Option<u64>, ty: Scalar) -> Fields {
    let ((format, count), start) = (channels(binding, ty), offset(binding, element));
    let mut loaded = fields(&[0, 0, 0, if ty.is_float() { ty.encode(1.0) } else { 1 }]);
    for (channel, field) in loaded[..count].iter_mut().enumerate() {
        let read = |start: u64| scalar::read(&binding.bytes, start + (channel * format.bytes()) as u64, format.bytes());
        *field = start.and_then(read).map_or(0, |stored| format.load(stored, ty));
    }
    loaded
}

pub fn store(binding: &mut Binding, element: Option<u64>, ty: Scalar, values: &[u64], mask: u64) -> Fields {
    let (format, count) = channels(binding, ty);
    match offset(binding, element) {
        Some(start) => super::buffer::store(binding, format, ty, start, &values[..count], mask),
        None => fields(&[]),
    }
}

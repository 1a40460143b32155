//! Raw, structured and constant buffers: bytes, in which each component is checked by itself.

use crate::operations::{Fields, fields};
use crate::pipeline::{Data, Format};
use crate::scalar::{self, I32, Scalar};
use dxil::analysis::resources::ROW;
use dxil::{ResourceKind, ResourceProperties};

/// How a value of type `ty` lies in a buffer.
pub fn stored_format(ty: Scalar, is_widened: bool) -> Format {
    Format::of_scalar(match ty {
        Scalar::Half if is_widened => Scalar::Float,
        Scalar::Int(16) if is_widened => I32,
        _ => ty,
    })
}

/// The byte that an access starts at: an index and an offset in a structured buffer, a row in a
/// tbuffer, an offset in a raw one.
pub fn offset(properties: &ResourceProperties, coordinates: &[u64]) -> u64 {
    let [first, second] = [coordinates[0], coordinates[1]].map(|coordinate| I32.wrap(coordinate));
    match properties.kind {
        ResourceKind::StructuredBuffer => first * u64::from(properties.stride) + second,
        ResourceKind::TBuffer => first * ROW,
        _ => first,
    }
}

pub fn load(data: &Data, stored: Format, ty: Scalar, start: u64, count: usize) -> Fields {
    let mut loaded = fields(&[]);
    for (index, field) in loaded.iter_mut().enumerate().take(count) {
        let offset = start.saturating_add((index * stored.bytes()) as u64);
        *field = scalar::read(&data.bytes, offset, stored.bytes())
            .map_or(0, |bits| stored.load(bits, ty));
    }
    loaded
}

pub fn store(
    data: &mut Data,
    stored: Format,
    ty: Scalar,
    start: u64,
    values: &[u64],
    mask: u64,
) -> Fields {
    for (index, &value) in values
        .iter()
        .enumerate()
        .filter(|(index, _)| mask >> index & 1 != 0)
    {
        let offset = start.saturating_add((index * stored.bytes()) as u64);
        scalar::write(
            &mut data.bytes,
            offset,
            stored.bytes(),
            stored.store(value, ty),
        );
    }
    fields(&[])
}

/// An increment gives the count before it, and a decrement the count after it.
pub fn update_counter(counter: &mut Option<u32>, step: i8) -> Fields {
    let old = counter.unwrap_or(0);
    let new = old.wrapping_add_signed(step.into());
    *counter = Some(new);
    fields(&[if step < 0 { new } else { old }.into()])
}

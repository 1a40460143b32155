//! Loads and stores vectors, arrays and structs one scalar at a time.

use dxil::analysis::bits::read_bits;
use dxil::analysis::leaves::{Leaf, leaves};
use ir::{Builder, Inst, InstId, Type, TypeId, Value, Values};
use source::Result;

use super::lanes::as_pieces;
use crate::memory::Place;

pub(super) fn load(builder: &mut Builder, inst: InstId) -> Result<Values> {
    let Inst { ty, name, .. } = builder.body[inst];
    let mut scalars = Values::new();
    let Some(place) = Place::of(builder, inst) else {
        return Ok(scalars);
    };
    for leaf in leaves(builder.module, ty, builder.span)? {
        builder.check_growth()?;
        if let Some(vector) = PackedVector::of(builder, leaf) {
            scalars.extend(vector.load(builder, place));
        } else {
            let scalar = place.load(builder, leaf);
            builder.body.set_name(scalar, name.lane(scalars.len()));
            scalars.push(scalar.into());
        }
    }
    Ok(scalars)
}

pub(super) fn store(builder: &mut Builder, inst: InstId, mut scalars: &[Value]) -> Result<()> {
    let Some(place) = Place::of(builder, inst) else {
        return Ok(());
    };
    let ty = builder.type_of(builder.body.operand(inst, 0));
    for leaf in leaves(builder.module, ty, builder.span)? {
        builder.check_growth()?;
        if let Some(vector) = PackedVector::of(builder, leaf) {
            let lanes = scalars
                .split_off(..vector.lanes as usize)
                .unwrap_or_default();
            vector.store(builder, place, lanes);
        } else if let Some(&scalar) = scalars.split_off_first() {
            place.store(builder, leaf.offset, scalar);
        }
    }
    Ok(())
}

/// A vector whose lanes are not whole bytes, such as `<4 x i1>`. It is accessed a byte at a time.
struct PackedVector {
    offset: u32,
    element: TypeId,
    lanes: u32,
    lane_width: u32,
}

impl PackedVector {
    fn of(builder: &Builder, leaf: Leaf) -> Option<PackedVector> {
        let types = &builder.module.types;
        let Type::Vector { element, lanes } = types[leaf.ty] else {
            return None;
        };
        let lane_width = types.scalar_bits(element)?;
        Some(PackedVector {
            offset: leaf.offset,
            element,
            lanes,
            lane_width,
        })
    }

    /// The offset of each byte.
    fn bytes(&self) -> impl Iterator<Item = u32> {
        let count = (u64::from(self.lanes) * u64::from(self.lane_width)).div_ceil(8);
        (0..count).map(|byte| self.offset.wrapping_add(byte as u32))
    }

    fn load(&self, builder: &mut Builder, place: Place) -> Values {
        let load_byte = |offset| {
            place
                .load(
                    builder,
                    Leaf {
                        offset,
                        ty: TypeId::I8,
                    },
                )
                .into()
        };
        let bytes: Values = self.bytes().map(load_byte).collect();
        let pieces = as_pieces(&bytes, 8);
        let starts = (0..self.lanes).map(|lane| u64::from(lane) * u64::from(self.lane_width));
        starts
            .map(|start| read_bits(builder, &pieces, start, self.element))
            .collect()
    }

    fn store(&self, builder: &mut Builder, place: Place, lanes: &[Value]) {
        let pieces = as_pieces(lanes, self.lane_width.into());
        for (byte, offset) in (0..).zip(self.bytes()) {
            let value = read_bits(builder, &pieces, byte * 8, TypeId::I8);
            place.store(builder, offset, value);
        }
    }
}

//! Where the parts of a value lie in a buffer.

use cranelift_entity::SecondaryMap;

use super::numeric::{Numeric, Shape};
use super::table::{StructId, Type, Types};

/// The bytes of a row of a constant buffer.
pub const ROW: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// That of structured and byte address buffers: everything is aligned as its scalars are.
    Scalar,
    /// That of constant buffers: no vector crosses a row, and each struct and element starts one.
    Rows,
}

#[derive(Clone, Default)]
struct StructLayout {
    size: u64,
    alignment: u64,
    /// One for each slot.
    offsets: Vec<u64>,
}

/// Sizes and offsets under one packing. Objects take no room.
pub struct Layout {
    packing: Packing,
    structs: SecondaryMap<StructId, Option<StructLayout>>,
}

impl Layout {
    pub fn new(packing: Packing) -> Layout {
        Layout {
            packing,
            structs: SecondaryMap::new(),
        }
    }

    pub fn size(&mut self, types: &Types, ty: Type) -> u64 {
        if let Some(numeric) = ty.numeric() {
            let (count, length) = numeric.stored_vectors();
            // DXC counts 4 bytes for each 16-bit lane in the last row of a matrix.
            let lane_size = match (self.packing, numeric.shape) {
                (Packing::Rows, Shape::Matrix(..)) => numeric.scalar.size().max(4),
                _ => numeric.scalar.size(),
            };
            return self.vector_stride(numeric) * u64::from(count - 1)
                + u64::from(length) * u64::from(lane_size);
        }
        match ty {
            Type::Struct(id) => self.of_struct(types, id).size,
            Type::Array(id) => {
                let Some(length @ 1..) = types[id].length else {
                    return 0;
                };
                let last = self.size(types, types[id].element);
                self.padded(last)
                    .saturating_mul(u64::from(length - 1))
                    .saturating_add(last)
            }
            _ => 0,
        }
    }

    /// The distance between two elements of an array.
    pub fn stride(&mut self, types: &Types, element: Type) -> u64 {
        let size = self.size(types, element);
        self.padded(size)
    }

    /// The distance between two rows or columns of a matrix.
    pub fn vector_stride(&self, numeric: Numeric) -> u64 {
        let (_, length) = numeric.stored_vectors();
        self.padded(u64::from(length) * u64::from(numeric.scalar.size()))
    }

    fn padded(&self, size: u64) -> u64 {
        match self.packing {
            Packing::Scalar => size,
            Packing::Rows => align(size, ROW),
        }
    }

    pub fn slot_offset(&mut self, types: &Types, id: StructId, slot: u32) -> u64 {
        self.of_struct(types, id).offsets[slot as usize]
    }

    fn alignment(&mut self, types: &Types, ty: Type) -> u64 {
        match types.innermost(ty) {
            Type::Struct(id) => self.of_struct(types, id).alignment,
            other => other
                .numeric()
                .map_or(1, |numeric| numeric.scalar.size().into()),
        }
    }

    /// The first offset from `end` on at which a member of this type may lie.
    pub fn place(&mut self, types: &Types, ty: Type, end: u64) -> u64 {
        let size = self.size(types, ty);
        if size == 0 {
            return end;
        }
        let offset = align(end, self.alignment(types, ty));
        let is_one_vector = ty
            .numeric()
            .is_some_and(|numeric| numeric.stored_vectors().0 == 1);
        let fits_in_row = is_one_vector && (end % ROW).saturating_add(size) <= ROW;
        if fits_in_row {
            offset
        } else {
            self.padded(offset)
        }
    }

    fn of_struct(&mut self, types: &Types, id: StructId) -> &StructLayout {
        let layout = match self.structs[id].take() {
            Some(known) => known,
            None => self.lay_out(types, id),
        };
        self.structs[id].insert(layout)
    }

    fn lay_out(&mut self, types: &Types, id: StructId) -> StructLayout {
        let mut layout = StructLayout {
            alignment: 1,
            ..StructLayout::default()
        };
        for &slot in &types[id].slots {
            // Within a struct, even an empty struct starts a row.
            let offset = match types.innermost(slot) {
                Type::Struct(_) => self.padded(layout.size),
                _ => layout.size,
            };
            let offset = self.place(types, slot, offset);
            layout.offsets.push(offset);
            layout.size = offset.saturating_add(self.size(types, slot));
            layout.alignment = layout.alignment.max(self.alignment(types, slot));
        }
        if self.packing == Packing::Scalar {
            layout.size = align(layout.size, layout.alignment);
        }
        layout
    }
}

pub fn align(offset: u64, alignment: u64) -> u64 {
    offset
        .checked_next_multiple_of(alignment)
        .unwrap_or(u64::MAX)
}

//! Reads and writes a scalar, or up to four of one type, in a cbuffer or a raw or structured
//! buffer.

use dxil::ResourceKind;
use dxil::analysis::address::{Offset, Term};
use dxil::analysis::bits::reinterpret;
use dxil::analysis::intrinsics::Intrinsic;
use dxil::analysis::resources::ROW;
use ir::{BinaryOp, TypeId, Value, Values, low_bits};

use super::access::Access;
use super::atomic::Operation;
use super::place::element_and_offset;

impl Access<'_, '_> {
    /// Whether a buffer operation has this scalar type. A smaller one is part of a word.
    pub fn can_move(&self, scalar: TypeId) -> bool {
        let narrowest = if self.has_native_16_bit && !self.is_volatile {
            16
        } else {
            32
        };
        self.types()
            .scalar_bits(scalar)
            .is_some_and(|bits| bits >= narrowest)
    }

    pub fn read(&mut self, offset: &Offset, ty: TypeId) -> Value {
        if !self.can_move(self.builder.module.types.scalar(ty)) {
            let (word, shift) = self.word_around(offset);
            let word = self.read(&word, TypeId::I32);
            let bits = self.builder.binary(BinaryOp::LShr, word, shift);
            return reinterpret(self.builder, bits, ty);
        }
        if self.kind().has_rows() {
            return self.read_rows(offset, ty);
        }
        let coordinates = self.coordinates(offset);
        if self.is_volatile {
            let zero = self.builder.i32(0);
            let word = self.update(Operation::Or, &coordinates, zero);
            return reinterpret(self.builder, word, ty);
        }
        self.call_load(Intrinsic::LoadRawBuffer, ty, &coordinates)
    }

    pub fn write(&mut self, offset: &Offset, value: Value) {
        let scalar = self.types().scalar(self.builder.type_of(value));
        if !self.can_move(scalar) {
            return self.write_part_of_word(offset, value, scalar);
        }
        let [first, second] = self.coordinates(offset);
        if self.is_volatile {
            let word = reinterpret(self.builder, value, TypeId::I32);
            self.update(Operation::Exchange, &[first, second], word);
        } else {
            self.call(
                Intrinsic::StoreRawBuffer,
                TypeId::VOID,
                &[first, second, value],
            );
        }
    }

    /// Other threads may be writing the rest of the word, so only atomics can leave it alone.
    fn write_part_of_word(&mut self, offset: &Offset, value: Value, scalar: TypeId) {
        let (word, shift) = self.word_around(offset);
        let coordinates = self.coordinates(&word);
        let width = self.types().scalar_bits(scalar).unwrap_or(0);
        let ones = self.builder.int(TypeId::I32, low_bits(width));
        let bits = reinterpret(self.builder, value, TypeId::I32);
        let mask = self.builder.binary(BinaryOp::Shl, ones, shift);
        let bits = self.builder.binary(BinaryOp::Shl, bits, shift);
        let others = self.builder.binary_int(BinaryOp::Xor, mask, u64::MAX);
        self.update(Operation::And, &coordinates, others);
        self.update(Operation::Or, &coordinates, bits);
    }

    /// The element and the offset in it, or the offset in a byte-address buffer and nothing.
    pub fn coordinates(&mut self, offset: &Offset) -> [Value; 2] {
        if let Some(stride) = self.stride() {
            let index = self.place.index;
            match offset.as_constant() {
                // A wide access goes on into the elements that follow.
                Some(start) if start >= stride => {
                    let skipped = (start / stride) as u64;
                    let element = self.builder.binary_int(BinaryOp::Add, index, skipped);
                    return [element, self.builder.i32((start % stride) as u32)];
                }
                None if self.may_leave_element() => {
                    return element_and_offset(self.builder, index, offset, stride);
                }
                _ => {}
            }
        }
        let bytes = offset.emit(self.builder, 1);
        match self.kind() {
            ResourceKind::RawBuffer => [bytes, self.builder.poison(TypeId::I32)],
            _ => [self.place.index, bytes],
        }
    }

    /// The size of an element, if this is a structured buffer whose bytes all lie as they are
    /// addressed.
    pub fn stride(&self) -> Option<i32> {
        if self.kind() != ResourceKind::StructuredBuffer
            || !self.contents.is_exact(self.builder.module)
        {
            return None;
        }
        i32::try_from(self.contents.size())
            .ok()
            .filter(|&stride| stride > 0)
    }

    /// The word that holds a byte, and how many bits lie below the byte.
    fn word_around(&mut self, offset: &Offset) -> (Offset, Value) {
        if self.steps_by(offset, 4) {
            let byte = offset.constant.rem_euclid(4);
            return (offset.plus(-byte), self.builder.i32(byte as u32 * 8));
        }
        let bytes = offset.emit(self.builder, 1);
        let index = self.builder.binary_int(BinaryOp::LShr, bytes, 2);
        let byte = self.builder.binary_int(BinaryOp::And, bytes, 3);
        let mut word = Offset::default();
        word.terms.push(Term { index, scale: 4 });
        (word, self.builder.binary_int(BinaryOp::Shl, byte, 3))
    }

    /// Reads from a cbuffer, which gives only whole rows.
    fn read_rows(&mut self, offset: &Offset, ty: TypeId) -> Value {
        let scalar = self.types().scalar(ty);
        let count = self.types().lanes(ty).unwrap_or(1) as i32;
        let size = self.types().store_size(scalar) as i32;
        let has_fixed_lanes = self.steps_by(offset, ROW as u32);
        let mut lanes = Values::new();
        let mut last_row = None;
        for lane in 0..count {
            let offset = offset.plus(lane * size);
            if !has_fixed_lanes {
                lanes.push(self.read_computed_lane(&offset, scalar));
                continue;
            }
            let start = offset.constant.rem_euclid(ROW as i32);
            let row = match last_row {
                Some(row) if start != 0 => row,
                _ => self.load_row(&offset.plus(-start), scalar),
            };
            last_row = Some(row);
            lanes.push(self.builder.extract(row, (start / size) as u32));
        }
        self.builder.compose(ty, &lanes)
    }

    /// Reads a scalar whose place in its row is known only at run time.
    fn read_computed_lane(&mut self, offset: &Offset, scalar: TypeId) -> Value {
        let row = self.load_row(offset, scalar);
        let builder = &mut *self.builder;
        let size = builder.module.types.store_size(scalar) as u32;
        let per_row = ROW as u32 / size;
        let position = offset.emit(builder, size);
        let lanes: Values = (0..per_row)
            .map(|lane| builder.extract(row, lane))
            .collect();
        let vector_type = builder.module.types.vector(scalar, per_row);
        let vector = builder.compose(vector_type, &lanes);
        let lane = builder.binary_int(BinaryOp::And, position, (per_row - 1).into());
        builder.extract_element(vector, lane)
    }

    fn load_row(&mut self, offset: &Offset, scalar: TypeId) -> Value {
        let (intrinsic, count) = match self.builder.module.types.store_size(scalar) {
            2 => (Intrinsic::LoadRow8, 8),
            8 => (Intrinsic::LoadRow2, 2),
            _ => (Intrinsic::LoadRow4, 4),
        };
        let fields = vec![scalar; count];
        let result = self.builder.module.types.literal_struct(&fields, false);
        let row = offset.emit(self.builder, ROW as u32);
        self.call(intrinsic, result, &[row])
    }
}

//! Reads and writes a scalar, or up to four of one type, in a cbuffer or a raw or structured
//! buffer.

use super::atomic::Operation;
use super::{Access, element_and_offset};
use dxil::ResourceKind;
use dxil::analysis::address::{Offset, Term};
use dxil::analysis::bits::reinterpret;
use dxil::analysis::intrinsics::Intrinsic;
use dxil::analysis::resources::ROW;
use ir::*;

impl Access<'_, '_> {
    /// Whether a buffer operation has this scalar type. A smaller one is part of a word.
    pub fn can_move(&self, scalar: TypeId) -> bool {
        let narrowest = if self.has_native_16_bit && !self.is_volatile {
            16
        } else {
            32
        };
        self.builder.module.types.scalar_bits(scalar) >= Some(narrowest)
    }

    pub fn read(&mut self, offset: &Offset, ty: TypeId) -> Value {
        if !self.can_move(self.builder.module.types.scalar(ty)) {
            let (word, shift) = self.word_around(offset);
            let word = self.read(&word, TypeId::I32);
            let bits = self.builder.binary(BinaryOp::LShr, word, shift);
            return reinterpret(self.builder, bits, ty);
        }
        if self.kind() == ResourceKind::CBuffer {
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
        let scalar = self
            .builder
            .module
            .types
            .scalar(self.builder.type_of(value));
        if self.can_move(scalar) {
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
            return;
        }
        // Other threads may be writing the rest of the word, so only atomics can leave it alone.
        let (word, shift) = self.word_around(offset);
        let [first, second] = self.coordinates(&word);
        let ones = self.builder.int(
            TypeId::I32,
            low_bits(self.builder.module.types.scalar_bits(scalar).unwrap_or(0)),
        );
        let bits = reinterpret(self.builder, value, TypeId::I32);
        let [mask, bits] = [ones, bits].map(|low| self.builder.binary(BinaryOp::Shl, low, shift));
        let others = self.builder.binary_int(BinaryOp::Xor, mask, u64::MAX);
        self.update(Operation::And, &[first, second], others);
        self.update(Operation::Or, &[first, second], bits);
    }

    /// The element and the offset in it, or the offset in a byte-address buffer and nothing.
    pub fn coordinates(&mut self, offset: &Offset) -> [Value; 2] {
        if let Some((start, stride)) = offset.as_constant().zip(self.stride())
            && start >= stride
        {
            // A wide access goes on into the elements that follow.
            let element =
                self.builder
                    .binary_int(BinaryOp::Add, self.place.index, (start / stride) as u64);
            return [element, self.builder.i32((start % stride) as u32)];
        }
        if let Some(stride) = self
            .stride()
            .filter(|_| self.may_leave_element && offset.as_constant().is_none())
        {
            return element_and_offset(self.builder, self.place.index, offset, stride);
        }
        let bytes = offset.emit(self.builder, 1);
        match self.kind() {
            ResourceKind::RawBuffer => [bytes, self.builder.poison(TypeId::I32)],
            _ => [self.place.index, bytes],
        }
    }

    /// That of a structured buffer whose bytes all lie as they are addressed.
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
        let builder = &mut *self.builder;
        if offset
            .stride(builder.module, builder.body)
            .is_multiple_of(4)
        {
            let inside = offset.constant.rem_euclid(4);
            return (offset.plus(-inside), builder.i32(inside as u32 * 8));
        }
        let bytes = offset.emit(builder, 1);
        let (index, inside) = (
            builder.binary_int(BinaryOp::LShr, bytes, 2),
            builder.binary_int(BinaryOp::And, bytes, 3),
        );
        let word = Offset {
            constant: 0,
            terms: [Term { index, scale: 4 }].into_iter().collect(),
        };
        (word, builder.binary_int(BinaryOp::Shl, inside, 3))
    }

    fn read_rows(&mut self, offset: &Offset, ty: TypeId) -> Value {
        let types = &self.builder.module.types;
        let (scalar, count) = (types.scalar(ty), types.lanes(ty).unwrap_or(1));
        let size = types.store_size(scalar) as i32;
        let has_fixed_lane = offset
            .stride(self.builder.module, self.builder.body)
            .is_multiple_of(ROW as u32);
        let (mut lanes, mut row) = (Values::new(), None);
        for at in (0..count as i32).map(|lane| offset.plus(lane * size)) {
            let inside = at.constant.rem_euclid(ROW as i32);
            let loaded = match row {
                Some(loaded) if has_fixed_lane && inside != 0 => loaded,
                _ if has_fixed_lane => self.load_row(&at.plus(-inside), scalar),
                _ => self.load_row(&at, scalar),
            };
            row = Some(loaded);
            let builder = &mut *self.builder;
            lanes.push(if has_fixed_lane {
                builder.extract(loaded, (inside / size) as u32)
            } else {
                let (per_row, scalars) = (ROW as u32 / size as u32, at.emit(builder, size as u32));
                let all: Values = (0..per_row)
                    .map(|lane| builder.extract(loaded, lane))
                    .collect();
                let vector = builder.module.types.vector(scalar, per_row);
                let operands = [
                    builder.compose(vector, &all),
                    builder.binary_int(BinaryOp::And, scalars, (per_row - 1).into()),
                ];
                builder.emit(Op::ExtractElement, scalar, &operands)
            });
        }
        self.builder.compose(ty, &lanes)
    }

    fn load_row(&mut self, offset: &Offset, scalar: TypeId) -> Value {
        let (intrinsic, count) = match self.builder.module.types.store_size(scalar) {
            2 => (Intrinsic::LoadRow8, 8),
            8 => (Intrinsic::LoadRow2, 2),
            _ => (Intrinsic::LoadRow4, 4),
        };
        let result = self
            .builder
            .module
            .types
            .literal_struct(&[scalar; 8][..count], false);
        let row = offset.emit(self.builder, ROW as u32);
        self.call(intrinsic, result, &[row])
    }
}

//! Accesses to a typed buffer or a texture, which moves whole elements. A store of a part reads the
//! rest first.

use dxil::analysis::bits::{Piece, read_bits, reinterpret};
use dxil::analysis::intrinsics::Intrinsic;
use dxil::analysis::leaves::Leaf;
use ir::{BinaryOp, TypeId, Value, low_bits};
use source::{Code, Result, fail};

use super::access::Access;

impl Access<'_, '_> {
    pub fn load_typed(&mut self, ty: TypeId) -> Result<Value> {
        self.check_inside(ty)?;
        let element = self.load_element();
        if self.is_whole(ty) {
            return Ok(element);
        }
        let leaves = self.leaves(ty)?;
        if let Some(start) = self.place.offset.as_constant() {
            let element_leaves = self.leaves(self.element_type())?;
            let pieces = self.split_in_pieces(element, 0, &element_leaves);
            return Ok(self.join_pieces(&pieces, start as u32, &leaves, ty));
        }
        let mut pieces = Vec::new();
        for leaf in &leaves {
            let lane = self.lane_of(leaf)?;
            let value = self.builder.extract_element(element, lane);
            pieces.push(Piece {
                start: u64::from(leaf.offset) * 8,
                value,
            });
        }
        Ok(self.join_pieces(&pieces, 0, &leaves, ty))
    }

    pub fn store_typed(&mut self, value: Value) -> Result<()> {
        let ty = self.builder.type_of(value);
        self.check_inside(ty)?;
        let element = if self.is_whole(ty) {
            value
        } else {
            self.merge_into_element(value)?
        };
        let intrinsic = if self.kind().is_texture() {
            Intrinsic::StoreTexture
        } else {
            Intrinsic::StoreTypedBuffer
        };
        self.call(intrinsic, TypeId::VOID, &[self.place.index, element]);
        Ok(())
    }

    fn check_inside(&self, ty: TypeId) -> Result<()> {
        let Some(start) = self.place.offset.as_constant() else {
            return Ok(());
        };
        let types = &self.builder.module.types;
        let end = u64::from(start as u32).saturating_add(types.store_size(ty));
        if end <= types.size(self.place.handle_type.contents) {
            return Ok(());
        }
        self.refuse(
            "this access reaches outside its element of a typed resource",
            "access each element through a `getpointer` of its own",
        )
    }

    fn scalar(&self) -> TypeId {
        self.types().scalar(self.element_type())
    }

    fn is_whole(&self, ty: TypeId) -> bool {
        ty == self.place.handle_type.contents && self.place.offset.as_constant() == Some(0)
    }

    fn load_element(&mut self) -> Value {
        let ty = self.element_type();
        let index = self.place.index;
        if !self.kind().is_texture() {
            return self.call_load(Intrinsic::LoadTypedBuffer, ty, &[index]);
        }
        let intrinsic = if self.kind().is_multisampled() {
            Intrinsic::LoadSample
        } else {
            Intrinsic::LoadLevel
        };
        let level_or_sample = self.builder.i32(0);
        let no_offsets = self.builder.poison(TypeId::I32);
        self.call(intrinsic, ty, &[index, level_or_sample, no_offsets])
    }

    /// The lane that a computed offset names.
    fn lane_of(&mut self, leaf: &Leaf) -> Result<Value> {
        let types = self.types();
        let size = types.store_size(self.scalar());
        if types.store_size(leaf.ty) != size || types.lanes(self.element_type()).is_none() {
            let message = "a computed offset into a typed element must name a whole component";
            return fail(Code::Resource, self.builder.span, message);
        }
        let offset = self.place.offset.plus(leaf.offset as i32);
        Ok(offset.emit(self.builder, size as u32))
    }

    /// Loads the element, and gives it with `value` in its place.
    fn merge_into_element(&mut self, value: Value) -> Result<Value> {
        let scalar = self.scalar();
        let leaves = self.leaves(self.builder.type_of(value))?;
        let mut element = self.load_element();
        if let Some(start) = self.place.offset.as_constant() {
            return Ok(self.merge_bytes(element, value, start as u32, &leaves));
        }
        for (leaf, piece) in leaves.iter().zip(self.split_in_pieces(value, 0, &leaves)) {
            let component = reinterpret(self.builder, piece.value, scalar);
            let lane = self.lane_of(leaf)?;
            element = self.builder.insert_element(element, component, lane);
        }
        Ok(element)
    }

    /// Overwrites `element` with `value` from byte `start` on, which need not begin a lane.
    fn merge_bytes(&mut self, element: Value, value: Value, start: u32, leaves: &[Leaf]) -> Value {
        let scalar = self.scalar();
        let bits = self.types().scalar_bits(scalar).unwrap_or(0);
        let pieces = self.split_in_pieces(value, start, leaves);
        let mut lanes = self.builder.lanes(element);
        for (index, lane) in (0..).zip(&mut lanes) {
            let mask = self.written_bits(index, start, leaves);
            let first_bit = index * u64::from(bits);
            let builder = &mut *self.builder;
            if mask == low_bits(bits) {
                *lane = read_bits(builder, &pieces, first_bit, scalar);
            } else if mask != 0 {
                let int = builder.module.types.int(bits);
                let old = reinterpret(builder, *lane, int);
                let new = read_bits(builder, &pieces, first_bit, int);
                let kept = builder.binary_int(BinaryOp::And, old, !mask);
                let merged = builder.binary(BinaryOp::Or, kept, new);
                *lane = reinterpret(builder, merged, scalar);
            }
        }
        self.builder.compose(self.element_type(), &lanes)
    }

    /// A mask of the bits of one lane that are covered by the leaves of a value at byte `start`.
    fn written_bits(&self, lane: u64, start: u32, leaves: &[Leaf]) -> u64 {
        let lane_size = self.types().store_size(self.scalar());
        let mut mask = 0;
        for leaf in leaves {
            let first = u64::from(start) + u64::from(leaf.offset);
            for byte in first..first + self.types().store_size(leaf.ty) {
                if byte / lane_size == lane {
                    mask |= 0xff << (byte % lane_size * 8);
                }
            }
        }
        mask
    }
}

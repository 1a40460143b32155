//! Accesses to a typed buffer or a texture, which moves whole elements. A store of a part reads the
//! rest first.

use super::Access;
use dxil::analysis::bits::{Piece, read_bits, reinterpret};
use dxil::analysis::intrinsics::Intrinsic;
use dxil::analysis::leaves::Leaf;
use ir::*;
use source::{Code, Diagnostic, Result, fail};

impl Access<'_, '_> {
    pub fn load_typed(&mut self, ty: TypeId) -> Result<Value> {
        self.check_inside(ty)?;
        let element = self.load_element();
        if self.is_whole(ty) {
            return Ok(element);
        }
        let leaves = self.leaves(ty)?;
        if let Some(start) = self.place.offset.as_constant() {
            let all = self.leaves(self.place.handle_type.contents)?;
            let pieces = self.split_in_pieces(element, 0, &all);
            return Ok(self.join_pieces(&pieces, start as u32, &leaves, ty));
        }
        let mut pieces = Vec::new();
        for leaf in &leaves {
            let lane = self.lane_of(leaf)?;
            let value = self
                .builder
                .emit(Op::ExtractElement, self.scalar(), &[element, lane]);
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
        let error = Diagnostic::error(
            Code::Resource,
            "this access reaches outside its element of a typed resource",
        );
        Err(error
            .at(self.builder.span)
            .help("access each element through a `getpointer` of its own")
            .into())
    }

    fn scalar(&self) -> TypeId {
        self.builder
            .module
            .types
            .scalar(self.place.handle_type.contents)
    }

    fn is_whole(&self, ty: TypeId) -> bool {
        ty == self.place.handle_type.contents && self.place.offset.as_constant() == Some(0)
    }

    fn load_element(&mut self) -> Value {
        let (ty, index) = (self.place.handle_type.contents, self.place.index);
        if !self.kind().is_texture() {
            return self.call_load(Intrinsic::LoadTypedBuffer, ty, &[index]);
        }
        let intrinsic = if self.kind().is_multisampled() {
            Intrinsic::LoadSample
        } else {
            Intrinsic::LoadLevel
        };
        let args = [index, self.builder.i32(0), self.builder.poison(TypeId::I32)];
        self.call(intrinsic, ty, &args)
    }

    /// The lane that a computed offset names.
    fn lane_of(&mut self, leaf: &Leaf) -> Result<Value> {
        let types = &self.builder.module.types;
        let size = types.store_size(self.scalar());
        if types.store_size(leaf.ty) != size
            || types.lanes(self.place.handle_type.contents).is_none()
        {
            return fail(
                Code::Resource,
                self.builder.span,
                "a computed offset into a typed element must name a whole component",
            );
        }
        Ok(self
            .place
            .offset
            .plus(leaf.offset as i32)
            .emit(self.builder, size as u32))
    }

    fn merge_into_element(&mut self, value: Value) -> Result<Value> {
        let (ty, scalar) = (self.place.handle_type.contents, self.scalar());
        let leaves = self.leaves(self.builder.type_of(value))?;
        let mut element = self.load_element();
        let Some(start) = self.place.offset.as_constant() else {
            for (leaf, piece) in leaves.iter().zip(self.split_in_pieces(value, 0, &leaves)) {
                let operands = [
                    element,
                    reinterpret(self.builder, piece.value, scalar),
                    self.lane_of(leaf)?,
                ];
                element = self.builder.emit(Op::InsertElement, ty, &operands);
            }
            return Ok(element);
        };
        let pieces = self.split_in_pieces(value, start as u32, &leaves);
        let builder = &mut *self.builder;
        let types = &builder.module.types;
        let (size, bits) = (
            types.store_size(scalar),
            types.scalar_bits(scalar).unwrap_or(0),
        );
        let is_written = |byte: u64| {
            let holds = |leaf: &Leaf| {
                byte.wrapping_sub(u64::from(start as u32) + u64::from(leaf.offset))
                    < types.store_size(leaf.ty)
            };
            leaves.iter().any(holds)
        };
        let mask = |lane: u64| {
            (0..size)
                .filter(|byte| is_written(lane * size + byte))
                .map(|byte| 0xff << (8 * byte))
                .sum()
        };
        let masks: Vec<u64> = (0..types.lanes(ty).unwrap_or(1).into()).map(mask).collect();
        let mut lanes = builder.lanes(element);
        for ((lane, mask), start) in lanes
            .iter_mut()
            .zip(masks)
            .zip((0..).step_by(bits as usize))
        {
            if mask == low_bits(bits) {
                *lane = read_bits(builder, &pieces, start, scalar);
            } else if mask != 0 {
                let int = builder.module.types.int(bits);
                let (old, new) = (
                    reinterpret(builder, *lane, int),
                    read_bits(builder, &pieces, start, int),
                );
                let kept = builder.binary_int(BinaryOp::And, old, !mask);
                let merged = builder.binary(BinaryOp::Or, kept, new);
                *lane = reinterpret(builder, merged, scalar);
            }
        }
        Ok(builder.compose(ty, &lanes))
    }
}

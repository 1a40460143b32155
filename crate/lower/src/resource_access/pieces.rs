//! Converts between a value of any type and the numbers that it is made of.

use dxil::analysis::bits::{Piece, read_bits};
use dxil::analysis::leaves::{Leaf, leaves, put_together, take_apart};
use ir::{CastOp, Type, TypeId, Types, Value};
use source::{Code, Result, fail};

use super::access::Access;

impl Access<'_, '_> {
    /// The scalars of a type, which must all be numbers that a resource can hold.
    pub fn leaves(&self, ty: TypeId) -> Result<Vec<Leaf>> {
        let types = self.types();
        let leaves = leaves(self.builder.module, ty, self.builder.span)?;
        for leaf in &leaves {
            if types.store_size(leaf.ty) > 8 || matches!(types[leaf.ty], Type::Target { .. }) {
                let message = "a resource can hold only numbers of up to 64 bits";
                return fail(Code::Resource, self.builder.span, message);
            }
        }
        Ok(leaves)
    }

    /// Takes apart a value that starts at byte `start`.
    pub fn split_in_pieces(&mut self, value: Value, start: u32, leaves: &[Leaf]) -> Vec<Piece> {
        let mut parts = Vec::new();
        take_apart(self.builder, value, &mut parts);
        let mut pieces = Vec::new();
        for (leaf, part) in leaves.iter().zip(parts) {
            let number = number_type(&mut self.builder.module.types, leaf.ty);
            pieces.push(Piece {
                start: first_bit(start, leaf),
                value: self.builder.cast(CastOp::Bitcast, part, number),
            });
        }
        pieces
    }

    /// Puts together the `ty` that starts at byte `start` of the pieces.
    pub fn join_pieces(
        &mut self,
        pieces: &[Piece],
        start: u32,
        leaves: &[Leaf],
        ty: TypeId,
    ) -> Value {
        let mut parts = Vec::new();
        for leaf in leaves {
            let number = number_type(&mut self.builder.module.types, leaf.ty);
            let bits = read_bits(self.builder, pieces, first_bit(start, leaf), number);
            parts.push(self.builder.cast(CastOp::Bitcast, bits, leaf.ty));
        }
        put_together(self.builder, ty, &mut parts.into_iter())
    }
}

/// Where a leaf lies, in a value that starts at byte `start`.
fn first_bit(start: u32, leaf: &Leaf) -> u64 {
    (u64::from(start) + u64::from(leaf.offset)) * 8
}

/// The type of a leaf as one number: a vector of bits counts as an integer.
fn number_type(types: &mut Types, leaf: TypeId) -> TypeId {
    match (types.lanes(leaf), types.scalar_bits(types.scalar(leaf))) {
        (Some(lanes), Some(bits)) => types.int(lanes * bits),
        _ => leaf,
    }
}

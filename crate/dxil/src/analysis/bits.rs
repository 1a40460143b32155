//! Reads the bits of some scalars as a scalar of another type, with the low bits first as in
//! memory.

use ir::{BinaryOp, Builder, CastOp, ConstKind, TypeId, Value};

const POINTER_BITS: u32 = 32;

/// A number whose lowest bit lies at bit `start`.
#[derive(Clone, Copy)]
pub struct Piece {
    pub start: u64,
    pub value: Value,
}

/// The number of type `ty` whose lowest bit lies at `start`. Bits that no piece gives are zero.
///
/// The pieces are in order and do not overlap. Constants give a constant. A pointer counts as its
/// 32-bit address.
pub fn read_bits(builder: &mut Builder, pieces: &[Piece], start: u64, ty: TypeId) -> Value {
    let width = width_of(builder, ty);
    let first = pieces
        .partition_point(|piece| piece.start <= start)
        .saturating_sub(1);
    // The result is the union of the bits that are computed and those that are constant.
    let mut computed = None;
    let mut constant = 0;
    let mut is_defined = false;
    let int = builder.module.types.int(width as u32);
    for piece in pieces[first..]
        .iter()
        .take_while(|piece| piece.start < start + width)
    {
        let piece_type = builder.type_of(piece.value);
        if piece.start == start && piece_type == ty {
            return piece.value;
        }
        let right_shift = start.saturating_sub(piece.start);
        let left_shift = piece.start.saturating_sub(start);
        if right_shift >= width_of(builder, piece_type) || builder.module.is_undefined(piece.value)
        {
            continue;
        }
        is_defined = true;
        if let Some(ConstKind::Int(bits) | ConstKind::Float(bits)) =
            builder.module.const_kind(piece.value)
            && right_shift < 64
            && width <= 64
        {
            constant |= bits >> right_shift << left_shift;
            continue;
        }
        if piece.start == start && width_of(builder, piece_type) == width && piece_type.is_float() {
            return builder.cast(CastOp::Bitcast, piece.value, ty);
        }
        let mut part = as_integer(builder, piece.value);
        if right_shift > 0 {
            part = builder.binary_int(BinaryOp::LShr, part, right_shift);
        }
        part = builder.resize(part, int, false);
        if left_shift > 0 {
            part = builder.binary_int(BinaryOp::Shl, part, left_shift);
        }
        computed = Some(computed.map_or(part, |computed| {
            builder.binary(BinaryOp::Or, computed, part)
        }));
    }
    let is_pointer = builder.module.types.space(ty).is_some();
    let bits = match computed {
        None if !is_defined => return builder.undef(ty),
        None if !is_pointer => return builder.int(ty, constant),
        None => builder.int(int, constant),
        Some(computed) if constant == 0 => computed,
        Some(computed) => builder.binary_int(BinaryOp::Or, computed, constant),
    };
    let cast = if is_pointer {
        CastOp::IntToPtr
    } else {
        CastOp::Bitcast
    };
    builder.cast(cast, bits, ty)
}

/// The low bits of `value` as a number of type `ty`, with zeros above them if `ty` is wider.
pub fn reinterpret(builder: &mut Builder, value: Value, ty: TypeId) -> Value {
    read_bits(builder, &[Piece { start: 0, value }], 0, ty)
}

fn width_of(builder: &Builder, ty: TypeId) -> u64 {
    builder
        .module
        .types
        .scalar_bits(ty)
        .unwrap_or(POINTER_BITS)
        .into()
}

fn as_integer(builder: &mut Builder, value: Value) -> Value {
    let ty = builder.type_of(value);
    let int = builder.module.types.int(width_of(builder, ty) as u32);
    let is_pointer = builder.module.types.space(ty).is_some();
    let cast = if is_pointer {
        CastOp::PtrToInt
    } else {
        CastOp::Bitcast
    };
    builder.cast(cast, value, int)
}

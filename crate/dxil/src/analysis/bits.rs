//! Reads the bits of some scalars as a scalar of another type, with the low bits first as in
//! memory.

use ir::*;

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
    let (mut joined, mut constant, mut is_defined) = (None, 0, false);
    let int = builder.module.types.int(width as u32);
    for piece in pieces[first..]
        .iter()
        .take_while(|piece| piece.start < start + width)
    {
        let from = builder.type_of(piece.value);
        if piece.start == start && from == ty {
            return piece.value;
        }
        let (down, up) = (
            start.saturating_sub(piece.start),
            piece.start.saturating_sub(start),
        );
        if down >= width_of(builder, from) || builder.module.is_undefined(piece.value) {
            continue;
        }
        is_defined = true;
        if let Some(ConstKind::Int(bits) | ConstKind::Float(bits)) =
            builder.module.const_kind(piece.value)
            && down < 64
            && width <= 64
        {
            constant |= bits >> down << up;
            continue;
        }
        let mut part = piece.value;
        if piece.start == start && width_of(builder, from) == width && from.is_float() {
            return builder.cast(CastOp::Bitcast, part, ty);
        }
        part = as_integer(builder, part);
        if down > 0 {
            part = builder.binary_int(BinaryOp::LShr, part, down);
        }
        part = builder.resize(part, int, false);
        if up > 0 {
            part = builder.binary_int(BinaryOp::Shl, part, up);
        }
        joined = Some(joined.map_or(part, |joined| builder.binary(BinaryOp::Or, joined, part)));
    }
    let is_pointer = builder.module.types.space(ty).is_some();
    let bits = match joined {
        None if !is_defined => return builder.undef(ty),
        None if !is_pointer => return builder.int(ty, constant),
        None => builder.int(int, constant),
        Some(joined) if constant == 0 => joined,
        Some(joined) => builder.binary_int(BinaryOp::Or, joined, constant),
    };
    builder.cast(
        if is_pointer {
            CastOp::IntToPtr
        } else {
            CastOp::Bitcast
        },
        bits,
        ty,
    )
}

/// The low bits of `value` as a number of type `ty`, with zeros above them if `ty` is wider.
pub fn reinterpret(builder: &mut Builder, value: Value, ty: TypeId) -> Value {
    read_bits(builder, &[Piece { start: 0, value }], 0, ty)
}

fn width_of(builder: &Builder, ty: TypeId) -> u64 {
    builder.module.types.scalar_bits(ty).unwrap_or(32).into()
}

fn as_integer(builder: &mut Builder, value: Value) -> Value {
    let ty = builder.type_of(value);
    let int = builder.module.types.int(width_of(builder, ty) as u32);
    builder.cast(
        if builder.module.types.space(ty).is_some() {
            CastOp::PtrToInt
        } else {
            CastOp::Bitcast
        },
        value,
        int,
    )
}

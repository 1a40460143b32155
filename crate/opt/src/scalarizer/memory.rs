//! Loads and stores of vectors, arrays and structs, one scalar at a time.

use crate::memory::Place;
use dxil::analysis::bits::{Piece, read_bits};
use dxil::analysis::leaves::{Leaf, leaves};
use ir::*;
use source::Result;

pub fn load(builder: &mut Builder, inst: InstId) -> Result<Values> {
    let (Inst { ty, name, .. }, mut scalars) = (builder.body[inst], Values::new());
    let Some(place) = Place::of(builder, inst) else {
        return Ok(scalars);
    };
    for leaf in leaves(builder.module, ty, builder.span)? {
        builder.check_growth()?;
        let Some((element, lanes, width)) = packed_lanes(builder, leaf) else {
            let scalar = place.load(builder, leaf);
            builder.body.set_name(scalar, name.lane(scalars.len()));
            scalars.push(scalar.into());
            continue;
        };
        let load = |(start, byte)| Piece {
            start,
            value: place.load(builder, byte).into(),
        };
        let pieces: Vec<_> = bytes(leaf, lanes * width).map(load).collect();
        scalars.extend((0..lanes).map(|lane| read_bits(builder, &pieces, lane * width, element)));
    }
    Ok(scalars)
}

pub fn store(builder: &mut Builder, inst: InstId, scalars: &[Value]) -> Result<()> {
    let Some(place) = Place::of(builder, inst) else {
        return Ok(());
    };
    let mut scalars = scalars.iter().copied();
    for leaf in leaves(
        builder.module,
        builder.type_of(builder.body.operand(inst, 0)),
        builder.span,
    )? {
        builder.check_growth()?;
        let Some((_, lanes, width)) = packed_lanes(builder, leaf) else {
            scalars
                .next()
                .into_iter()
                .for_each(|scalar| place.store(builder, leaf.offset, scalar));
            continue;
        };
        let piece = |(lane, value)| Piece {
            start: lane * width,
            value,
        };
        let pieces: Vec<_> = (0..lanes).zip(&mut scalars).map(piece).collect();
        for (start, byte) in bytes(leaf, lanes * width) {
            let value = read_bits(builder, &pieces, start, TypeId::I8);
            place.store(builder, byte.offset, value);
        }
    }
    Ok(())
}

/// The element, its count and its width, for a vector whose lanes are packed as bits.
fn packed_lanes(builder: &Builder, leaf: Leaf) -> Option<(TypeId, u64, u64)> {
    let Type::Vector { element, lanes } = builder.module.types[leaf.ty] else {
        return None;
    };
    Some((
        element,
        lanes.into(),
        builder.module.types.scalar_bits(element)?.into(),
    ))
}

/// Each byte that holds some of a leaf's `bits`, after the number of its first bit.
fn bytes(leaf: Leaf, bits: u64) -> impl Iterator<Item = (u64, Leaf)> {
    (0..bits.div_ceil(8)).map(move |at| {
        (
            at * 8,
            Leaf {
                offset: leaf.offset.wrapping_add(at as u32),
                ty: TypeId::I8,
            },
        )
    })
}

//! The instructions that move the lanes of vectors.

use dxil::analysis::bits::{Piece, read_bits};
use ir::{Builder, CastOp, Op, TypeId, Value, Values};
use source::Result;

use super::table::ScalarTable;
use crate::select::{choose, replace_at};

/// The result of `extractelement`, unless its index is past the end.
pub(super) fn extract(
    builder: &mut Builder,
    table: &mut ScalarTable,
    vector: Value,
    index: Value,
) -> Result<Option<Value>> {
    let lanes = table.scalars(builder, vector)?;
    if let Some(lane) = builder.module.as_int(index) {
        return Ok((lane < lanes.len() as u64).then(|| lanes[lane as usize]));
    }
    let index = index_as_i32(builder, index);
    let numbered: Vec<_> = (0..).zip(lanes.iter().copied()).collect();
    Ok(choose(builder, index, &numbered))
}

/// The lanes that `insertelement` gives.
pub(super) fn insert(
    builder: &mut Builder,
    table: &mut ScalarTable,
    vector: Value,
    value: Value,
    index: Value,
) -> Result<Values> {
    let mut lanes = Values::from_slice(table.scalars(builder, vector)?);
    match builder.module.as_int(index) {
        Some(lane) if lane < lanes.len() as u64 => lanes[lane as usize] = value,
        Some(_) => {}
        None => {
            let index = index_as_i32(builder, index);
            for (number, lane) in (0..).zip(&mut lanes) {
                *lane = replace_at(builder, index, number, value, *lane);
            }
        }
    }
    Ok(lanes)
}

/// It looks through a widening, so that an index alone does not need 64-bit integers.
fn index_as_i32(builder: &mut Builder, index: Value) -> Value {
    let narrow = match builder.body.definition(index) {
        Some((Op::Cast(CastOp::ZExt), &[narrow])) => narrow,
        Some((Op::Cast(CastOp::SExt), &[narrow])) if builder.type_of(narrow) == TypeId::I32 => {
            narrow
        }
        _ => index,
    };
    builder.resize(narrow, TypeId::I32, false)
}

/// The lanes that `shufflevector` gives.
pub(super) fn shuffle(
    builder: &mut Builder,
    table: &mut ScalarTable,
    left: Value,
    right: Value,
    mask: Value,
) -> Result<Values> {
    let element = builder.module.types.scalar(builder.type_of(left));
    let mut inputs = Values::from_slice(table.scalars(builder, left)?);
    inputs.extend_from_slice(table.scalars(builder, right)?);
    let mut lanes = Values::new();
    for &pick in table.scalars(builder, mask)? {
        let lane = builder
            .module
            .as_int(pick)
            .and_then(|pick| inputs.get(pick as usize));
        lanes.push(lane.copied().unwrap_or_else(|| builder.poison(element)));
    }
    Ok(lanes)
}

/// The lanes that a bitcast to `ty` gives, when it changes their number.
pub(super) fn bitcast(
    builder: &mut Builder,
    table: &mut ScalarTable,
    source: Value,
    ty: TypeId,
) -> Result<Values> {
    let types = &builder.module.types;
    let lane_width = |ty| u64::from(types.scalar_bits(types.scalar(ty)).unwrap_or(0));
    let source_width = lane_width(builder.type_of(source));
    let width = lane_width(ty);
    let element = types.scalar(ty);
    let count = u64::from(types.lanes(ty).unwrap_or(1));
    let pieces = as_pieces(table.scalars(builder, source)?, source_width);
    Ok((0..count)
        .map(|lane| read_bits(builder, &pieces, lane * width, element))
        .collect())
}

/// Lanes of `width` bits each, laid end to end.
pub(super) fn as_pieces(lanes: &[Value], width: u64) -> Vec<Piece> {
    (0..)
        .zip(lanes)
        .map(|(lane, &value)| Piece {
            start: lane * width,
            value,
        })
        .collect()
}

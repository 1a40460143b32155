//! `dxil-lane-indices`: makes a run-time index into a vector or a matrix cheaper than a select for
//! each lane.
//!
//! A constant vector becomes a table. An index such as a matrix's `4 * row + 1` chooses only among
//! the lanes that it can reach: in HLSL the row is in range, so the product does not wrap.
//!
//! ```text
//! extractelement <1, 2, 4, 8>, %i    →    load (getelementptr @table, %i)
//! ```

use dxil::Dialect;
use ir::{
    BinaryOp, Builder, ConstId, Global, Header, InstId, Linkage, Module, Name, Op, Opcodes, TypeId,
    Value, Values,
};
use rustc_hash::FxHashMap;
use source::Result;

use crate::Context;

/// A shorter vector needs no more selects than a table needs instructions.
const MIN_LANES: u32 = 3;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if Dialect::of(module) != Dialect::Hlsl {
        return Ok(());
    }
    let mut tables = FxHashMap::default();
    module.edit_bodies(&mut |builder| {
        for inst in builder.body.inst_list_of(Opcodes::REARRANGE) {
            if let Some(lane) = cheaper_lane(builder, &mut tables, inst) {
                builder.replace(inst, lane);
            }
        }
        Ok(())
    })
}

fn cheaper_lane(
    builder: &mut Builder,
    tables: &mut FxHashMap<ConstId, Value>,
    inst: InstId,
) -> Option<Value> {
    let (Op::ExtractElement, &[vector, index]) = builder.body.definition(inst.into())? else {
        return None;
    };
    let lanes = builder.module.types.lanes(builder.type_of(vector))?;
    if index.as_const().is_some() || lanes < MIN_LANES {
        return None;
    }
    let ty = builder.body[inst].ty;
    builder.before(inst);
    if let Some(constant) = vector.as_const()
        && matches!(ty, TypeId::FLOAT | TypeId::I32)
    {
        let table = *tables
            .entry(constant)
            .or_insert_with(|| add_table(builder, constant, ty));
        let pointer = builder.gep(ty, table, &[index]);
        return Some(builder.load(ty, pointer));
    }
    let (row, stride, first) = as_strided(builder, index)
        .filter(|&(_, stride, first)| first < stride && stride < lanes)?;
    let reached: Values = (first..lanes)
        .step_by(stride as usize)
        .map(|lane| builder.extract(vector, lane))
        .collect();
    let column_type = builder.module.types.vector(ty, reached.len() as u32);
    let column = builder.compose(column_type, &reached);
    Some(builder.extract_element(column, row))
}

/// The `row`, `stride` and `first` of `row * stride + first`.
fn as_strided(builder: &Builder, index: Value) -> Option<(Value, u32, u32)> {
    let with_constant = |value| match builder.body.definition(value)? {
        (Op::Binary(op), &[left, right]) => {
            Some((op, left, u32::try_from(builder.module.as_int(right)?).ok()?))
        }
        _ => None,
    };
    let (product, first) = match with_constant(index)? {
        (BinaryOp::Add, product, first) => (product, first),
        _ => (index, 0),
    };
    match with_constant(product)? {
        (BinaryOp::Mul, row, stride) => Some((row, stride, first)),
        (BinaryOp::Shl, row, shift) => Some((row, 1_u32.checked_shl(shift)?, first)),
        _ => None,
    }
}

/// Adds a constant array with the lanes of `vector`, and gives its address.
fn add_table(builder: &mut Builder, vector: ConstId, element: TypeId) -> Value {
    let lanes: Vec<_> = builder
        .lanes(vector.into())
        .iter()
        .filter_map(|lane| lane.as_const())
        .collect();
    let module = &mut *builder.module;
    let array = module.types.array(element, lanes.len() as u64);
    let contents = module.const_aggregate(array, &lanes);
    let header = Header::new(
        Name::Text(module.symbols.intern("lanes")),
        Linkage::Internal,
    );
    let global = module.add_global(Global {
        is_constant: true,
        ..Global::new(header, array, 0, Some(contents))
    });
    module.global_address(global).into()
}

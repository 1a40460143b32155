//! Brings a body's records up to date after a pass.

use std::mem::take;

use rustc_hash::FxHashSet;
use source::limits;

use super::records::{Record, RecordKind};
use crate::body::{Body, Position};
use crate::instruction::Op;
use crate::module::Module;

/// Leaves each record before an instruction that is no phi, with a value that exists or none.
pub fn settle(module: &mut Module, body: &mut Body) {
    let Some(mut old) = body.records.take() else {
        return;
    };
    let mut gathered = Vec::new();
    for inst in body.inst_list() {
        let mut records = take(&mut old.before[inst]);
        if let (None, Some(block)) = (body.next_inst(inst), body.block_of(inst)) {
            records.append(&mut old.at_end[block]);
        }
        for mut record in records {
            let stated = record.value;
            record.value = stated.and_then(|value| old.current_value(body, value));
            match record.kind {
                RecordKind::Declare if record.value.is_none() && stated.is_some() => {}
                RecordKind::Value if !module.has_typed_pointers => {
                    add_by_lanes(module, body, record, &mut gathered);
                }
                _ => gathered.push(record),
            }
        }
        if body[inst].op == Op::Phi {
            continue;
        }
        if !module.has_typed_pointers {
            drop_overridden(&mut gathered);
        }
        for record in gathered.drain(..) {
            body.add_record(Position::Before(inst), record);
        }
    }
}

/// Adds a record. One of a vector that is put together becomes one for each lane, since the lanes
/// outlive the vector.
fn add_by_lanes(module: &mut Module, body: &Body, record: Record, out: &mut Vec<Record>) {
    let mut lanes: Vec<(u64, Record)> = Vec::new();
    let mut rest = record.value;
    for _ in 0..limits::NESTING {
        let Some(whole) = rest else { break };
        let Some((Op::InsertElement, &[vector, value, index])) = body.definition(whole) else {
            break;
        };
        let count = module.types.lanes(body.type_of(module, whole)).unwrap_or(1);
        let Some(lane) = module.as_int(index).filter(|&lane| lane < count.into()) else {
            break;
        };
        let Some(mut narrow) = module.narrowed_to_lane(&record, lane, count.into()) else {
            break;
        };
        narrow.value = Some(value);
        if lanes.iter().all(|&(known, _)| known != lane) {
            lanes.push((lane, narrow));
        }
        if lanes.len() == count as usize {
            return out.extend(lanes.iter().rev().map(|&(_, narrow)| narrow));
        }
        rest = Some(vector);
    }
    out.push(Record {
        value: rest,
        ..record
    });
    out.extend(lanes.iter().rev().map(|&(_, narrow)| narrow));
}

/// Of the records in one gap that are about the same bits, only the last counts.
fn drop_overridden(records: &mut Vec<Record>) {
    if records.len() < 2 {
        return;
    }
    let mut seen = FxHashSet::default();
    records.reverse();
    records.retain(|record| {
        seen.insert((
            record.variable,
            record.span.location,
            record.expression,
            record.address(),
        ))
    });
    records.reverse();
}

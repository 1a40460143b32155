//! Atomic operations on an element of groupshared memory, or on some bytes of one, and the loads
//! and stores that become such operations.

use dxil::analysis::address::gcd;
use dxil::analysis::bits::{Piece, read_bits, reinterpret};
use ir::{
    Align, Atomic, AtomicOp, BinaryOp, Builder, Flags, InstId, IntPredicate, Op, Ordering, TypeId,
    Value,
};
use opt::memory::access::{Place, Positions, accessed_type};
use source::{Code, Result, fail};

use super::cell::Cell;

/// An `atomicrmw` in the only form that DXC writes. A driver takes it as relaxed.
pub fn read_modify_write(op: AtomicOp, align: Align) -> Op {
    Op::AtomicRmw {
        op,
        align,
        atomic: Atomic::SEQ_CST,
    }
}

/// A `cmpxchg` in the only form that DXC writes.
fn compare_exchange(align: Align) -> Op {
    Op::CmpXchg {
        align,
        atomic: Atomic::SEQ_CST,
        failure: Ordering::SeqCst,
    }
}

/// Replaces an atomic or volatile load or store of a number by atomic operations, and gives those.
///
/// DXC writes neither kind, and drivers merge and move them like plain ones. A load becomes an `or`
/// with 0, and a store an exchange.
pub fn from_load_or_store(
    builder: &mut Builder,
    inst: InstId,
    positions: Positions,
) -> Option<Vec<InstId>> {
    let (atomic, stored) = match builder.body[inst].op {
        Op::Load { atomic, .. } => (atomic, None),
        Op::Store { atomic, .. } => (atomic, Some(builder.body.operand(inst, 0))),
        _ => return None,
    };
    let place = Place::of(builder, inst)?;
    if atomic.is_none() && !place.flags.contains(Flags::VOLATILE) {
        return None;
    }
    let ty = accessed_type(builder, inst);
    let size = builder.module.types.scalar_bits(ty)?.div_ceil(8);
    // A volatile access may be torn, so it needs no 64-bit atomics, and no alignment.
    let bytes = if atomic.is_some() {
        size
    } else {
        positions.common_divisor(gcd(size, 4))
    };
    let int = builder.module.types.int(bytes * 8);
    let op = if stored.is_some() {
        AtomicOp::Xchg
    } else {
        AtomicOp::Or
    };
    let mut pieces = Vec::new();
    for offset in (0..size).step_by(bytes as usize) {
        let start = u64::from(offset) * 8;
        let operand = match stored {
            Some(value) => read_bits(builder, &[Piece { start: 0, value }], start, int),
            None => builder.zero(int),
        };
        let Place { pointer, align, .. } = place.plus(builder, offset);
        let value = builder.emit(read_modify_write(op, align), int, &[pointer, operand]);
        pieces.push(Piece { start, value });
    }
    if stored.is_some() {
        builder.body.erase(inst);
    } else {
        let whole = read_bits(builder, &pieces, 0, ty);
        builder.replace(inst, whole);
    }
    let operations = pieces.iter().filter_map(|piece| piece.value.as_inst());
    Some(operations.collect())
}

/// Makes the atomic operation `inst`, on a `ty`, work on `cell`.
pub fn redirect(builder: &mut Builder, inst: InstId, ty: TypeId, cell: Cell) -> Result<()> {
    let op = match builder.body[inst].op {
        Op::AtomicRmw { op, align, .. } => read_modify_write(op, align),
        Op::CmpXchg { align, .. } => compare_exchange(align),
        other => other,
    };
    builder.body.set_op(inst, op);
    builder.body.set_flags(inst, Flags::empty());
    match op {
        _ if ty == cell.element => builder.body.set_operand(inst, 0, cell.place.pointer),
        Op::AtomicRmw {
            op: AtomicOp::Xchg, ..
        } if cell.shift.is_none() => {
            let new = reinterpret(builder, builder.body.operand(inst, 1), cell.element);
            let old = builder.emit(op, cell.element, &[cell.place.pointer, new]);
            let old = reinterpret(builder, old, ty);
            builder.replace(inst, old);
        }
        _ => return retry_until_exchanged(builder, inst, ty, cell),
    }
    Ok(())
}

/// Emulates an operation that DXIL lacks. A loop tries to exchange the whole element until no other
/// thread came between.
fn retry_until_exchanged(
    builder: &mut Builder,
    inst: InstId,
    ty: TypeId,
    cell: Cell,
) -> Result<()> {
    let first_guess = cell.load_element(builder);
    let Some(before) = builder.body.block_of(inst) else {
        return Ok(());
    };
    let Some(after) = builder.body.split_before(inst) else {
        return Ok(());
    };
    let retry = builder.body.add_block_after(before);
    builder.at_end(before).branch(retry);

    let phi = builder.at_end(retry).phi(retry, cell.element);
    let expected = Value::from(phi);
    let old = cell.part_of(builder, expected, ty);
    let Outcome { stored, result } = emulate(builder, inst, old)?;
    let desired = cell.patch(builder, stored).apply(builder, expected);

    let types = &mut builder.module.types;
    let pair = types.literal_struct(&[cell.element, TypeId::I1], false);
    let op = compare_exchange(cell.place.align);
    let exchange = builder.emit(op, pair, &[cell.place.pointer, expected, desired]);
    let found = builder.extract(exchange, 0);
    let is_done = builder.icmp(IntPredicate::Eq, found, expected);
    builder.branch_if(is_done, after, retry);
    builder.body.add_incoming(phi, first_guess, before);
    builder.body.add_incoming(phi, found, retry);
    builder.replace(inst, result);
    Ok(())
}

struct Outcome {
    stored: Value,
    result: Value,
}

/// Computes what an atomic operation stores and gives when it finds `old` in memory.
fn emulate(builder: &mut Builder, inst: InstId, old: Value) -> Result<Outcome> {
    let operand = builder.body.operand(inst, 1);
    let Op::AtomicRmw { op, .. } = builder.body[inst].op else {
        let is_equal = builder.icmp(IntPredicate::Eq, old, operand);
        let stored = builder.select(is_equal, builder.body.operand(inst, 2), old);
        let result = builder.compose(builder.body[inst].ty, &[old, is_equal]);
        return Ok(Outcome { stored, result });
    };
    let mut keep_old_if = |predicate| {
        let keeps_old = builder.icmp(predicate, old, operand);
        builder.select(keeps_old, old, operand)
    };
    let stored = match op {
        AtomicOp::Max => keep_old_if(IntPredicate::Sgt),
        AtomicOp::Min => keep_old_if(IntPredicate::Slt),
        AtomicOp::UMax => keep_old_if(IntPredicate::Ugt),
        AtomicOp::UMin => keep_old_if(IntPredicate::Ult),
        AtomicOp::Xchg => operand,
        _ => {
            // The other operations are named as the instructions that compute them.
            let Some(binary) = BinaryOp::from_text(op.text()) else {
                let message = format!("DXIL has no atomic `{}` of this type", op.text());
                return fail(Code::Memory, builder.span, message);
            };
            builder.binary(binary, old, operand)
        }
    };
    Ok(Outcome {
        stored,
        result: old,
    })
}

//! Atomic operations on an element of groupshared memory, or on some bytes of one, and the loads
//! and stores that become such operations.

use dxil::analysis::address::gcd;
use dxil::analysis::bits::{Piece, read_bits, reinterpret};
use dxil::analysis::leaves::Leaf;
use ir::*;
use opt::memory::access::{Place, Positions, accessed_type};
use source::{Code, Result, fail};

use super::rewrite::Cell;

/// Replaces an atomic or volatile load or store of a number by atomic operations, and gives those.
///
/// DXC writes neither kind, and drivers merge and move them like plain ones. A load becomes an `or`
/// with 0, and a store an exchange.
pub fn from_load_or_store(
    builder: &mut Builder,
    inst: InstId,
    positions: Positions,
) -> Option<Vec<InstId>> {
    let op = builder.body[inst].op;
    let (Op::Load { atomic, .. } | Op::Store { atomic, .. }) = op else {
        return None;
    };
    let place = Place::of(builder, inst)
        .filter(|place| atomic.is_some() || place.flags.contains(Flags::VOLATILE))?;
    let ty = accessed_type(builder, inst);
    let size = builder.module.types.scalar_bits(ty)?.div_ceil(8);
    // A volatile access may be torn, so it needs no 64-bit atomics, and no alignment.
    let bytes = if atomic.is_some() {
        size
    } else {
        positions.common_divisor(gcd(size, 4))
    };
    let int = builder.module.types.int(bytes * 8);
    let stored = matches!(op, Op::Store { .. }).then(|| builder.body.operand(inst, 0));
    let mut pieces = Vec::new();
    for at in (0..size).step_by(bytes as usize) {
        let start = u64::from(at) * 8;
        let (op, operand) = match stored {
            Some(value) => (
                AtomicOp::Xchg,
                read_bits(builder, &[Piece { start: 0, value }], start, int),
            ),
            None => (AtomicOp::Or, builder.zero(int)),
        };
        let Place { pointer, align, .. } = place.plus(builder, at);
        let value = builder.emit(
            Op::AtomicRmw {
                op,
                align,
                atomic: Atomic::SEQ_CST,
            },
            int,
            &[pointer, operand],
        );
        pieces.push(Piece { start, value });
    }
    if stored.is_some() {
        builder.body.erase(inst);
    } else {
        let whole = read_bits(builder, &pieces, 0, ty);
        builder.replace(inst, whole);
    }
    Some(
        pieces
            .iter()
            .filter_map(|piece| piece.value.as_inst())
            .collect(),
    )
}

/// Makes the atomic operation `inst`, on a `ty`, work on `cell`.
pub fn redirect(builder: &mut Builder, inst: InstId, ty: TypeId, cell: Cell) -> Result<()> {
    // This is the only form that DXC writes. A driver takes it as relaxed.
    let op = match builder.body[inst].op {
        Op::AtomicRmw { op, align, .. } => Op::AtomicRmw {
            op,
            align,
            atomic: Atomic::SEQ_CST,
        },
        Op::CmpXchg { align, .. } => Op::CmpXchg {
            align,
            atomic: Atomic::SEQ_CST,
            failure: Ordering::SeqCst,
        },
        other => other,
    };
    builder.body.rewrite(
        inst,
        &Inst {
            op,
            flags: Flags::empty(),
            ..builder.body[inst]
        },
    );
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

/// DXIL has no operation for it, so a loop tries to exchange the whole element until no other
/// thread came between.
fn retry_until_exchanged(
    builder: &mut Builder,
    inst: InstId,
    ty: TypeId,
    cell: Cell,
) -> Result<()> {
    let first = cell.place.load(
        builder,
        Leaf {
            offset: 0,
            ty: cell.element,
        },
    );
    let (Some(before), Some(after)) =
        (builder.body.block_of(inst), builder.body.split_before(inst))
    else {
        return Ok(());
    };
    let again = builder.body.add_block_after(before);
    builder.at(Position::End(before)).branch(again);
    let word = builder.at(Position::End(again)).phi(again, cell.element);
    let old = cell.part_of(builder, word.into(), ty);
    let (new, result) = apply(builder, inst, old)?;
    let (bits, others) = cell.in_place(builder, new);
    let kept = builder.binary(BinaryOp::And, word.into(), others);
    let changed = builder.binary(BinaryOp::Or, kept, bits);

    let op = Op::CmpXchg {
        align: cell.place.align,
        atomic: Atomic::SEQ_CST,
        failure: Ordering::SeqCst,
    };
    let pair = builder
        .module
        .types
        .literal_struct(&[cell.element, TypeId::I1], false);
    let outcome = builder.emit(op, pair, &[cell.place.pointer, word.into(), changed]);
    let seen = builder.extract(outcome, 0);
    let is_done = builder.icmp(IntPredicate::Eq, seen, word.into());
    builder.branch_if(is_done, after, again);
    builder
        .body
        .set_operands(word, &[first.into(), before.into(), seen, again.into()]);
    builder.replace(inst, result);
    Ok(())
}

/// What the operation writes when it finds `old`, and its result.
fn apply(builder: &mut Builder, inst: InstId, old: Value) -> Result<(Value, Value)> {
    let operand = builder.body.operand(inst, 1);
    let Op::AtomicRmw { op, .. } = builder.body[inst].op else {
        let is_equal = builder.icmp(IntPredicate::Eq, old, operand);
        let new = builder.select(is_equal, builder.body.operand(inst, 2), old);
        return Ok((
            new,
            builder.compose(builder.body[inst].ty, &[old, is_equal]),
        ));
    };
    let keeps_old = match op {
        AtomicOp::Max => IntPredicate::Sgt,
        AtomicOp::Min => IntPredicate::Slt,
        AtomicOp::UMax => IntPredicate::Ugt,
        AtomicOp::UMin => IntPredicate::Ult,
        AtomicOp::Xchg => return Ok((operand, old)),
        // The rest are named as the instructions that do the same.
        _ => match BinaryOp::from_text(op.text()) {
            Some(op) => return Ok((builder.binary(op, old, operand), old)),
            None => {
                return fail(
                    Code::Memory,
                    builder.span,
                    ["DXIL has no atomic `", op.text(), "` of this type"].concat(),
                );
            }
        },
    };
    let keeps_old = builder.icmp(keeps_old, old, operand);
    Ok((builder.select(keeps_old, old, operand), old))
}

//! Cuts long chains of GEPs short, so that finding an address takes constant time and few
//! instructions.

use super::access::step;
use dxil::analysis::address::{Address, Offset, gcd};
use ir::*;

const LONGEST: u8 = 12;

/// The function has no unreachable blocks.
pub fn shorten(builder: &mut Builder) {
    let mut depths = vec![0; builder.body.inst_count()];
    for &block in builder.body.cfg().reverse_post_order() {
        let mut cursor = builder.body.first_inst(block);
        while let Some(inst) = cursor {
            cursor = builder.body.next_inst(inst);
            let Inst { op, ty, .. } = builder.body[inst];
            if !matches!(op, Op::Gep { .. } | Op::Cast(CastOp::Bitcast))
                || builder.module.types.space(ty).is_none()
            {
                continue;
            }
            let base = builder.body.operand(inst, 0).as_inst();
            depths[inst.index()] = base
                .and_then(|base| depths.get(base.index()))
                .map_or(1, |depth| depth + 1);
            if depths[inst.index()] > LONGEST {
                start_from_base(builder, inst);
                depths[inst.index()] = 1;
            }
        }
    }
}

fn start_from_base(builder: &mut Builder, inst: InstId) {
    let Address { base, offset } = Address::of(builder.module, builder.body, inst.into());
    let ty = builder.before(inst).body[inst].ty;
    let mut pointer = builder.cast(CastOp::AddrSpaceCast, base, ty);
    let unit = offset
        .terms
        .iter()
        .fold(0, |unit, term| gcd(unit, term.scale.unsigned_abs()));
    if unit != 0 {
        let index = Offset {
            constant: 0,
            ..offset.clone()
        }
        .emit(builder, unit);
        pointer = step(builder, pointer, index, unit);
    }
    let constant = builder.i32(offset.constant as u32);
    builder.body.set_op(inst, Op::Gep { source: TypeId::I8 });
    builder.body.set_flags(inst, Flags::empty());
    builder.body.set_operands(inst, &[pointer, constant]);
}

//! Cuts long chains of GEPs short, so that finding an address takes constant time and few
//! instructions.

use dxil::analysis::address::{Address, Offset, gcd};
use ir::{Builder, CastOp, Flags, Inst, InstId, Op, SecondaryMap, TypeId};

use super::access::step;

/// The GEPs and bitcasts that may follow one another.
const MAX_LENGTH: u8 = 12;

/// Shortens the chains of a function that has no unreachable blocks.
pub fn shorten(builder: &mut Builder) {
    let mut lengths = SecondaryMap::<InstId, u8>::new();
    for &block in builder.body.cfg().reverse_post_order() {
        let mut cursor = builder.body.first_inst(block);
        while let Some(inst) = builder.body.step(&mut cursor) {
            let Inst { op, ty, .. } = builder.body[inst];
            let is_link = matches!(op, Op::Gep { .. } | Op::Cast(CastOp::Bitcast));
            if !is_link || builder.module.types.space(ty).is_none() {
                continue;
            }
            let base = builder.body.operand(inst, 0).as_inst();
            lengths[inst] = 1 + base.map_or(0, |base| lengths[base]);
            if lengths[inst] > MAX_LENGTH {
                start_from_base(builder, inst);
                lengths[inst] = 1;
            }
        }
    }
}

/// Makes `inst` add its whole offset to the base of its chain.
fn start_from_base(builder: &mut Builder, inst: InstId) {
    let Address { base, offset } = Address::of(builder.module, builder.body, inst.into());
    let Offset { constant, terms } = offset;
    let ty = builder.body[inst].ty;
    let mut pointer = builder.before(inst).cast(CastOp::AddrSpaceCast, base, ty);
    let unit = terms
        .iter()
        .map(|term| term.scale.unsigned_abs())
        .fold(0, gcd);
    if unit != 0 {
        let index = Offset { constant: 0, terms }.emit(builder, unit);
        pointer = step(builder, pointer, index, unit);
    }
    let constant = builder.i32(constant as u32);
    builder.body.set_op(inst, Op::Gep { source: TypeId::I8 });
    builder.body.set_flags(inst, Flags::empty());
    builder.body.set_operands(inst, &[pointer, constant]);
}

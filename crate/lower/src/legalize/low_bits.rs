//! Finds wide arithmetic of which only the low 32 bits matter. Left as it is, an index that is
//! computed in `i64` would make the shader demand 64-bit integers of the device.

use ir::BinaryOp::{Add, And, Mul, Or, Shl, Sub, Xor};
use ir::{Builder, CastOp, InstId, Op, SecondaryMap};

/// Finds which of `insts` are wider than 32 bits, but can be done in `i32`.
pub fn only_low_bits_matter(builder: &Builder, insts: &[InstId]) -> SecondaryMap<InstId, bool> {
    let Builder { module, body, .. } = builder;
    // Assume that all can, and then rule out the operands of each that needs their high bits.
    let mut can_narrow = SecondaryMap::new();
    let mut needs_high_bits = Vec::new();
    for &inst in insts {
        let is_wide = module.types.int_bits(body[inst].ty) > Some(32);
        let drops_high_bits = !is_wide && body[inst].op == Op::Cast(CastOp::Trunc);
        if is_wide && low_bits_follow_from_low_bits(builder, inst) {
            can_narrow[inst] = true;
        } else if !drops_high_bits {
            needs_high_bits.push(inst);
        }
    }
    while let Some(user) = needs_high_bits.pop() {
        for operand in body.operands(user) {
            if let Some(operand) = operand.as_inst()
                && can_narrow[operand]
            {
                can_narrow[operand] = false;
                needs_high_bits.push(operand);
            }
        }
    }
    can_narrow
}

fn low_bits_follow_from_low_bits(builder: &Builder, inst: InstId) -> bool {
    match builder.body[inst].op {
        Op::Binary(Shl) => matches!(
            builder.module.as_int(builder.body.operand(inst, 1)),
            Some(0..32)
        ),
        Op::Binary(op) => matches!(op, Add | Sub | Mul | And | Or | Xor),
        Op::Cast(op) => matches!(op, CastOp::Trunc | CastOp::ZExt | CastOp::SExt),
        op => matches!(op, Op::Select | Op::Phi),
    }
}

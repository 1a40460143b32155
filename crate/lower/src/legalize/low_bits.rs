//! Finds wide arithmetic of which only the low 32 bits matter. Left as it is, an index that is
//! computed in `i64` would make the shader demand 64-bit integers of the device.

use ir::*;

/// Whether each instruction, by id, can be done in `i32`.
pub fn only_low_bits_matter(builder: &Builder, insts: &[InstId]) -> Vec<bool> {
    let (body, types) = (&*builder.body, &builder.module.types);
    let mut is_low = vec![false; body.inst_count()];
    for &inst in insts
        .iter()
        .filter(|&&inst| types.int_bits(body[inst].ty) > Some(32))
    {
        is_low[inst.index()] = low_bits_follow_from_low_bits(builder, inst);
    }
    let takes_low_bits = |user: InstId| {
        body[user].op == Op::Cast(CastOp::Trunc) && types.int_bits(body[user].ty) <= Some(32)
    };
    let mut pending: Vec<_> = insts
        .iter()
        .copied()
        .filter(|&it| !is_low[it.index()] && !takes_low_bits(it))
        .collect();
    while let Some(user) = pending.pop() {
        let operands = body
            .operands(user)
            .iter()
            .filter_map(|operand| operand.as_inst());
        pending.extend(operands.filter(|operand| std::mem::take(&mut is_low[operand.index()])));
    }
    is_low
}

fn low_bits_follow_from_low_bits(builder: &Builder, inst: InstId) -> bool {
    use BinaryOp::*;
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

//! The rules that `aggressive-instcombine` adds: those that make code smaller, and that lowering
//! does not depend on.

mod boolean;
mod float;
mod integer;

use dxil::analysis::effects::Effects;
use dxil::analysis::intrinsics::Intrinsic;
use ir::{BinaryOp, Body, Builder, InstId, Op, TypeId, Value};

pub(super) fn simplify(builder: &mut Builder, effects: &Effects, inst: InstId) -> Option<Value> {
    builder.before(inst);
    let ty = builder.body[inst].ty;
    // The rules are for scalars.
    builder.module.types.scalar_bits(ty)?;
    match (builder.body[inst].op, builder.body.operands(inst)) {
        (Op::Binary(op), &[left, right]) if op.is_float() => {
            float::binary(builder, op, left, right)
        }
        (Op::Binary(op), &[left, right]) if ty == TypeId::I1 => {
            boolean::binary(builder, op, left, right)
        }
        (Op::Binary(op), &[left, right]) => integer::binary(builder, op, left, right),
        (Op::FNeg, &[value]) => float::negation(builder, value),
        (Op::ICmp(predicate), &[left, right]) => integer::icmp(builder, predicate, left, right),
        (Op::Select, &[condition, then, otherwise]) => {
            boolean::select(builder, condition, then, otherwise)
        }
        (Op::Cast(op), &[value]) => integer::cast(builder, op, value, ty),
        (Op::Phi, _) => boolean::phi(builder, inst),
        (Op::Call { .. }, _) => {
            let args = builder.body.operand_list(inst);
            match (
                effects.intrinsics().called_by(builder.body, inst)?,
                &args[..],
            ) {
                (Intrinsic::IMad | Intrinsic::UMad, &[a, b, c]) => integer::mad(builder, a, b, c),
                (intrinsic, _) => float::call(builder, effects, intrinsic, &args),
            }
        }
        _ => None,
    }
}

/// The operands of `value`, if it is the result of `op` and has one use. A rule that replaces that
/// use then makes it dead.
fn sole_operands(body: &Body, value: Value, op: BinaryOp) -> Option<(Value, Value)> {
    body.only_use(value.as_inst()?)?;
    crate::instcombine::patterns::binary_operands(body, value, op)
}

/// The operand that two pairs share, and the other one of each.
fn common_operand((a, b): (Value, Value), (c, d): (Value, Value)) -> Option<(Value, Value, Value)> {
    let pairings = [(a, b, c, d), (a, b, d, c), (b, a, c, d), (b, a, d, c)];
    let mut matches = pairings
        .into_iter()
        .filter(|&(first, _, second, _)| first == second);
    matches
        .next()
        .map(|(common, left, _, right)| (common, left, right))
}

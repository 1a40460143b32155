//! The rules that `aggressive-instcombine` adds: those that make code smaller, and that lowering
//! does not depend on.

mod boolean;
mod float;
mod integer;

use dxil::analysis::effects::Effects;
use dxil::analysis::intrinsics::Intrinsic;
use ir::{Builder, InstId, Op, TypeId, Value};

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

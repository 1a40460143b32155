//! Picks the rules for each opcode.

use dxil::analysis::effects::Effects;
use ir::{Builder, ConstId, Inst, InstId, Module, Op, TypeId, Value};
use smallvec::SmallVec;

use super::patterns::{has_constant_on_left, rewrite};
use super::{cast, compare, float, fold, fold_call, integer, memory, vector};

/// A simpler value for `inst`, or `inst` itself if it was changed in place. A rule that gives
/// `None` inserts nothing.
pub(super) fn simplify(builder: &mut Builder, effects: &Effects, inst: InstId) -> Option<Value> {
    if let Some(constant) = fold_constants(builder, effects, inst) {
        return Some(constant.into());
    }
    let Inst { op, ty, .. } = builder.body[inst];
    match (op, builder.body.operands(inst)) {
        (Op::Binary(op), &[left, right]) => {
            if op.is_commutative() && has_constant_on_left(left, right) {
                rewrite(builder, inst, Op::Binary(op), &[right, left])
            } else if op.is_float() {
                float::binary(builder, inst, op, left, right)
            } else {
                integer::binary(builder, inst, op, left, right)
            }
        }
        (Op::FNeg, &[value]) => float::negated(builder, value),
        (Op::Cast(op), &[value]) => cast::cast(builder, inst, op, value),
        (Op::ICmp(predicate), &[left, right]) => {
            compare::icmp(builder, inst, predicate, left, right)
        }
        (Op::Select, &[condition, then, otherwise]) => {
            compare::select(builder, inst, condition, then, otherwise)
        }
        (Op::Br, &[condition, then, otherwise]) => {
            let condition = compare::complemented(builder, condition)?;
            rewrite(builder, inst, Op::Br, &[condition, otherwise, then])
        }
        (Op::Phi, _) => only_incoming_value(builder, inst),
        (Op::Load { .. }, &[pointer]) => memory::load(builder, inst, pointer),
        (Op::Store { .. }, &[value, pointer]) => {
            memory::store(builder, effects, inst, value, pointer)
        }
        (Op::ExtractElement | Op::ExtractValue, &[whole, index]) => {
            vector::extract(builder, inst, whole, index)
        }
        (Op::ShuffleVector, &[left, right, mask]) => {
            vector::shuffle(builder, ty, left, right, mask)
        }
        _ => None,
    }
}

fn fold_constants(builder: &mut Builder, effects: &Effects, inst: InstId) -> Option<ConstId> {
    let Inst { op, ty, .. } = builder.body[inst];
    let operands = builder.body.operands(inst).iter();
    let constants: SmallVec<[_; 4]> = operands
        .map(|value| value.as_const())
        .collect::<Option<_>>()?;
    evaluate(builder.module, effects, op, ty, &constants)
}

/// The result of an instruction whose operands are `constants`, if it can be computed.
pub(crate) fn evaluate(
    module: &mut Module,
    effects: &Effects,
    op: Op,
    ty: TypeId,
    constants: &[ConstId],
) -> Option<ConstId> {
    match (op, constants) {
        (Op::Call { callee, .. }, _) => {
            fold_call::call(module, effects.intrinsics()[callee]?, ty, constants)
        }
        (Op::ExtractElement, &[vector, index]) => {
            let lanes = module.types.member_count(module.constants[vector].ty)?;
            module.const_member(vector, module.as_int(index).filter(|&index| index < lanes)?)
        }
        _ => fold::instruction(module, op, ty, constants),
    }
}

/// The one value that a phi can have, if it is available there.
fn only_incoming_value(builder: &Builder, phi: InstId) -> Option<Value> {
    let Builder { module, body, .. } = builder;
    let mut defined = None;
    let mut undefined = None;
    for (value, _) in body.incoming(phi).filter(|&(value, _)| value != phi.into()) {
        if module.is_undefined(value) {
            undefined.get_or_insert(value);
        } else if *defined.get_or_insert(value) != value {
            return None;
        }
    }
    let Some(value) = defined else {
        return undefined;
    };
    // A value that comes on every edge dominates the phi. Any other must dominate everything.
    let dominates_all = value
        .as_inst()
        .is_none_or(|inst| body.block_of(inst) == body.entry_block());
    (undefined.is_none() || dominates_all).then_some(value)
}

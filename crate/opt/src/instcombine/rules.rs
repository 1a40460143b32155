//! Picks the rules for each opcode.

use dxil::analysis::effects::Effects;
use ir::{Builder, ConstId, Flags, Inst, InstId, Op, Value};
use smallvec::SmallVec;

use super::patterns::{has_constant_on_left, rewrite};
use super::{
    aggressive, cast, compare, float, fold, fold_call, fold_inexact, integer, memory, vector,
};

/// Which rules apply. Each strength has those of the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// What lowering needs.
    Basic,
    /// Every intrinsic of constants is computed too.
    Folding,
    /// The algebra of `aggressive-instcombine`.
    Aggressive,
}

/// A simpler value for `inst`, or `inst` itself if it was changed in place. A rule that gives
/// `None` inserts nothing.
pub(super) fn simplify(
    builder: &mut Builder,
    effects: &Effects,
    strength: Strength,
    inst: InstId,
) -> Option<Value> {
    if let Some(constant) = fold_constants(builder, effects, strength, inst) {
        return Some(constant.into());
    }
    let simpler = apply_basic_rule(builder, effects, inst);
    if simpler.is_none() && strength == Strength::Aggressive {
        return aggressive::simplify(builder, effects, inst);
    }
    simpler
}

fn apply_basic_rule(builder: &mut Builder, effects: &Effects, inst: InstId) -> Option<Value> {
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

fn fold_constants(
    builder: &mut Builder,
    effects: &Effects,
    strength: Strength,
    inst: InstId,
) -> Option<ConstId> {
    let operands = builder.body.operands(inst).iter();
    let constants: SmallVec<[_; 4]> = operands
        .map(|value| value.as_const())
        .collect::<Option<_>>()?;
    evaluate(builder, effects, strength, inst, &constants)
}

/// The result of `inst` if its operands were `constants`, if that can be computed.
pub(crate) fn evaluate(
    builder: &mut Builder,
    effects: &Effects,
    strength: Strength,
    inst: InstId,
    constants: &[ConstId],
) -> Option<ConstId> {
    let Inst { op, ty, .. } = builder.body[inst];
    let is_fast =
        op.callee().is_some() && builder.fast_math_of(inst).contains(Flags::UNSAFE_ALGEBRA);
    let module = &mut *builder.module;
    match (op, constants) {
        (Op::Call { callee, .. }, _) => {
            let intrinsic = effects.intrinsics()[callee]?;
            let folded = fold_call::call(module, intrinsic, ty, constants);
            if folded.is_none() && strength >= Strength::Folding {
                return fold_inexact::call(module, intrinsic, ty, constants, is_fast);
            }
            folded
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

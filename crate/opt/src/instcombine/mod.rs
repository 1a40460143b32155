//! `instcombine`: folds constants, and replaces instructions by simpler ones with the same result.
//!
//! One walk in reverse post-order does nearly all of it. A branch whose condition has become
//! constant is folded on the way, so that a chain of such branches needs no second run. What falls
//! dead is left for `dce`.
//!
//! No rule relies on an operand being poison, and an undefined operand counts as zero, so `freeze`
//! can later be dropped. A float result changes only as far as the fast-math flags allow.
//!
//! ```text
//! %a = add i32 %x, 1
//! %b = add i32 %a, 2       →    %c = add i32 %x, 3
//! %c = mul i32 %b, 1
//! ```

mod bits;
mod cast;
mod compare;
mod float;
mod fold;
mod fold_call;
mod integer;
mod store;
mod vector;

pub use fold::fold_expressions;

use smallvec::SmallVec;

use super::edges::{LostEdges, certain_target};
use dxil::analysis::address::Address;
use dxil::analysis::intrinsics::Intrinsics;
use dxil::analysis::leaves::read_constant;
use ir::*;
use source::Result;

/// How much work may go into second looks, for each instruction. It keeps a nest of phis linear.
const REVISIT_BUDGET: usize = 8;
/// How many rules may follow from one instruction. It keeps them from walking back a whole chain
/// for each of its users.
const STEPS: usize = 16;
/// How many GEPs may stand between a load and the constant that it reads.
const ADDRESS_DEPTH: usize = 8;

pub fn run(module: &mut Module) -> Result<()> {
    fold_expressions(module);
    let intrinsics = Intrinsics::of(module);
    module.edit_bodies(&mut |builder| {
        let is_done = vec![false; builder.body.inst_count()];
        Combiner {
            builder,
            intrinsics: &intrinsics,
            is_done,
            revisits: Vec::new(),
        }
        .combine();
        Ok(())
    })
}

struct Combiner<'a, 'b> {
    builder: &'a mut Builder<'b>,
    intrinsics: &'a Intrinsics,
    /// Whether an instruction has been looked at since its operands last changed.
    is_done: Vec<bool>,
    revisits: Vec<InstId>,
}

impl Combiner<'_, '_> {
    fn combine(&mut self) {
        let mut lost = LostEdges::new(self.builder.body);
        let order = lost.erase_unreachable(self.builder.body);
        let mut is_passed = vec![false; self.builder.body.block_count()];
        let mut is_reducible = None;
        for block in order {
            let body = &mut *self.builder.body;
            // In a reducible graph, a block is reached from an earlier one or not at all.
            if lost.has_lost(block)
                && !body
                    .predecessors(block)
                    .any(|source| is_passed[source.index()])
            {
                lost.erase_block(body, block);
                continue;
            }
            lost.mend(body, block);
            is_passed[block.index()] = true;
            let mut cursor = body.first_inst(block);
            while let Some(inst) = self.builder.body.step(&mut cursor) {
                self.visit(inst);
            }
            let body = &*self.builder.body;
            if let Some(target) = body
                .terminator(block)
                .and_then(|inst| certain_target(self.builder.module, body, inst))
                && *is_reducible.get_or_insert_with(|| body.cfg().irreducible_edge().is_none())
            {
                lost.jump(self.builder, block, target);
            }
        }
        for block in lost.mend_all(self.builder.body) {
            self.revisits.extend(self.builder.body.phis(block));
        }
        let mut budget = self.is_done.len() * REVISIT_BUDGET;
        while let Some(inst) = self.revisits.pop().filter(|_| budget > 0) {
            let body = &*self.builder.body;
            if body.block_of(inst).is_some() {
                budget =
                    budget.saturating_sub(1 + body.operands(inst).len() + body.uses(inst).count());
                self.visit(inst);
            }
        }
    }

    #[inline]
    fn visit(&mut self, inst: InstId) {
        if let Some(simpler) = self.look_at(inst) {
            self.apply(inst, simpler);
        }
    }

    #[inline]
    fn look_at(&mut self, inst: InstId) -> Option<Value> {
        self.is_done[inst.index()] = true;
        simplify(self.builder, self.intrinsics, inst)
    }

    /// Replaces `inst`, and goes on to what the rule has made.
    fn apply(&mut self, inst: InstId, simpler: Value) {
        let (mut old, mut new, mut pending) = (inst, simpler, SmallVec::<[InstId; 8]>::new());
        for step in (0..STEPS).rev() {
            if new == old.into() {
                pending.push(old);
            } else {
                let was_done = |user: &InstId| {
                    self.is_done
                        .get_mut(user.index())
                        .is_some_and(std::mem::take)
                };
                self.revisits
                    .extend(self.builder.body.users(old).filter(was_done));
                self.builder.replace(old, new);
            }
            let count = self.builder.body.inst_count();
            if count > self.is_done.len() {
                pending.extend((self.is_done.len()..count).rev().map(InstId::new));
                self.is_done.resize(count, false);
            }
            (old, new) = loop {
                let Some(next) = pending.pop().filter(|_| step > 0) else {
                    return;
                };
                if let Some(simpler) = self.look_at(next) {
                    break (next, simpler);
                }
            };
        }
    }
}

/// A simpler value for `inst`, or `inst` itself if it was changed in place. A rule that gives
/// `None` inserts nothing.
fn simplify(builder: &mut Builder, intrinsics: &Intrinsics, inst: InstId) -> Option<Value> {
    let (op, ty, operands) = (
        builder.body[inst].op,
        builder.body[inst].ty,
        builder.body.operands(inst),
    );
    if operands.iter().all(|operand| operand.as_const().is_some()) {
        let constants: SmallVec<[_; 4]> = operands
            .iter()
            .filter_map(|operand| operand.as_const())
            .collect();
        let folded = match op {
            Op::Call { callee, .. } => intrinsics[callee]
                .and_then(|it| fold_call::call(builder.module, it, ty, &constants)),
            _ => fold::instruction(builder.module, op, ty, &constants),
        };
        if let Some(constant) = folded {
            return Some(constant.into());
        }
    }
    match (op, builder.body.operands(inst)) {
        (Op::Binary(op), &[left, right]) if op.is_commutative() && is_reversed(left, right) => {
            rewrite(builder, inst, Op::Binary(op), &[right, left])
        }
        (Op::Binary(op), &[left, right]) if op.is_float() => {
            float::binary(builder, inst, op, left, right)
        }
        (Op::Binary(op), &[left, right]) => integer::binary(builder, inst, op, left, right),
        (Op::FNeg, &[value]) => float::negated(builder, value),
        (Op::Cast(op), &[value]) => cast::cast(builder, inst, op, value),
        (Op::ICmp(predicate), &[left, right]) => {
            compare::integers(builder, inst, predicate, left, right)
        }
        (Op::Select, &[condition, then, otherwise]) => {
            compare::select(builder, inst, condition, then, otherwise)
        }
        (Op::Br, &[condition, then, otherwise]) => {
            let condition = compare::complemented(builder, condition)?;
            rewrite(builder, inst, Op::Br, &[condition, otherwise, then])
        }
        (Op::Phi, _) => phi(builder, inst),
        (Op::Load { atomic: None, .. }, &[pointer]) => load(builder, inst, pointer),
        (Op::Store { atomic: None, .. }, _) => store::one_lane(builder, intrinsics, inst),
        (Op::ExtractElement | Op::ExtractValue, &[whole, index]) => {
            vector::member(builder, inst, whole, index)
        }
        (Op::ShuffleVector, &[left, right, mask]) => {
            vector::shuffle(builder, ty, left, right, mask)
        }
        _ => None,
    }
}

/// Whether a constant stands on the left, where the rules do not look for one.
#[inline]
fn is_reversed(left: Value, right: Value) -> bool {
    left.as_const().is_some() && right.as_const().is_none()
}

/// Changes `inst` in place. It keeps its flags.
fn rewrite(builder: &mut Builder, inst: InstId, op: Op, operands: &[Value]) -> Option<Value> {
    builder.body.set_op(inst, op);
    builder.body.set_operands(inst, operands);
    Some(inst.into())
}

/// The operands of `value`, if it is the result of `op`.
#[inline]
fn binary_operands(body: &Body, value: Value, op: BinaryOp) -> Option<(Value, Value)> {
    match body.definition(value)? {
        (Op::Binary(found), &[left, right]) if found == op => Some((left, right)),
        _ => None,
    }
}

/// The width of an integer type that the rules can compute with.
#[inline]
fn width(builder: &Builder, ty: TypeId) -> Option<u32> {
    builder.module.types.int_bits(ty).filter(|&bits| bits <= 64)
}

fn phi(builder: &mut Builder, phi: InstId) -> Option<Value> {
    let (body, module) = (&*builder.body, &*builder.module);
    let values = || {
        body.incoming(phi)
            .map(|(value, _)| value)
            .filter(|&value| value != phi.into())
    };
    let mut defined = values().filter(|&value| !module.is_undefined(value));
    let Some(first) = defined.next() else {
        return values().next();
    };
    // The one value on every edge dominates the phi. With undefined edges, that must be plain to
    // see.
    let dominates_all = first
        .as_inst()
        .is_none_or(|inst| body.block_of(inst) == body.entry_block());
    (defined.all(|value| value == first) && (dominates_all || values().all(|value| value == first)))
        .then_some(first)
}

fn load(builder: &mut Builder, load: InstId, pointer: Value) -> Option<Value> {
    let Builder { module, body, .. } = builder;
    let ty = body[load].ty;
    module
        .types
        .scalar_bits(ty)
        .filter(|_| !body[load].flags.contains(Flags::VOLATILE))?;
    let gep_base = |&value: &Value| {
        body.definition(value)
            .filter(|it| matches!(it.0, Op::Gep { .. }))
            .map(|it| it.1[0])
    };
    std::iter::successors(Some(pointer), gep_base)
        .take(ADDRESS_DEPTH)
        .find_map(Value::as_const)?;
    let Address { base, offset } = Address::of(module, body, pointer);
    let global = &module.globals[module.as_global(base)?];
    let table = global
        .initializer
        .filter(|_| global.is_constant && !global.is_externally_initialized)?;
    Some(read_constant(module, table, offset.as_constant()?.try_into().ok()?, ty)?.into())
}

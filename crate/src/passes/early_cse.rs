//! `early-cse`: replaces an instruction by an equal one that dominates it.
//!
//! It works on intrinsics and on DXIL operations, handle creation and cbuffer rows among them. A read is reused until
//! anything may have been written, or paths meet. Convergent operations are never merged.
//!
//! ```text
//! %a = add i32 %x, %y           %a = add i32 %x, %y
//! %b = add i32 %y, %x      →    %c = mul i32 %a, %a
//! %c = mul i32 %a, %b
//! ```

use super::Context;
use crate::analysis::effects::Effects;
use crate::analysis::intrinsics::Effect;
use crate::diagnostic::Result;
use crate::ir::*;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        merge_equals(builder, &effects);
        Ok(())
    })
}

/// Names a stretch of code in which memory does not change. 0 is for what reads none.
type Epoch = u32;

fn merge_equals(Builder { module, body, .. }: &mut Builder, effects: &Effects) {
    let cfg = body.cfg();
    let dominators = cfg.dominators();
    let mut seen = Seen { near: vec![None; body.inst_count() * 2 + NEAR], ..Seen::default() };
    let (mut final_epochs, mut last_epoch) = (vec![0; body.block_count()], 0);
    let mut new_epoch = || {
        last_epoch += 1;
        last_epoch
    };
    for &block in dominators.pre_order() {
        let mut epoch = if let [only] = cfg.predecessors(block) { final_epochs[only.index()] } else { new_epoch() };
        let mut cursor = body.first_inst(block);
        while let Some(inst) = body.step(&mut cursor, (Marks::PHI | Marks::ALLOCA | Marks::TERMINATOR).other_opcodes())
        {
            let earlier = match effects.of_inst(module, body, inst) {
                Effect::Pure => seen.place_of(body, inst, 0),
                Effect::Read => seen.place_of(body, inst, epoch),
                Effect::Write => {
                    epoch = new_epoch();
                    continue;
                }
                _ => continue,
            };
            // In this order of blocks, one that does not dominate this block dominates none that follows.
            match earlier.filter(|&earlier| body.block_of(earlier).is_some_and(|at| dominators.dominates(at, block))) {
                Some(earlier) => {
                    body.set_flags(earlier, body.flags(earlier) & body.flags(inst));
                    body.replace(inst, earlier);
                }
                None => *earlier = Some(inst),
            }
        }
        final_epochs[block.index()] = epoch;
    }
}

/// How many places of [`Seen::near`] a kind may be in.
const NEAR: usize = 6;

/// The latest instruction of each kind.
#[derive(Default)]
struct Seen {
    /// A kind is in one of a few places from twice the id of its newest operand on, unless those were taken. Most
    /// values have few users, which then need no hashing and cause no cache miss.
    near: Vec<Option<InstId>>,
    others: Vec<(Option<InstId>, Epoch)>,
    index: HashIndex,
}

impl Seen {
    #[inline(always)]
    fn place_of(&mut self, body: &Body, inst: InstId, epoch: Epoch) -> &mut Option<InstId> {
        let after = |operand: &Value| operand.as_inst().map_or(0, |inst| inst.index() + 1);
        let newest = match body.operands(inst) {
            [left, right] => after(left).max(after(right)),
            operands => operands.iter().map(after).fold(0, usize::max),
        };
        if let Some(newest) = newest.checked_sub(1).filter(|_| epoch == 0) {
            for place in newest * 2..newest * 2 + NEAR {
                if self.near[place].is_none_or(|other| are_equal(body, other, inst)) {
                    return &mut self.near[place];
                }
            }
        }
        self.hashed_place_of(body, inst, epoch)
    }

    fn hashed_place_of(&mut self, body: &Body, inst: InstId, epoch: Epoch) -> &mut Option<InstId> {
        let operands = body.operands(inst);
        let hash = match *operands {
            [left, right] => HashIndex::hash(&(body[inst].op, epoch, left.min(right), left.max(right))),
            _ => HashIndex::hash(&(body[inst].op, epoch, operands)),
        };
        let is_it = |index: usize| {
            self.others[index].1 == epoch && self.others[index].0.is_some_and(|other| are_equal(body, other, inst))
        };
        let index = self.index.find(hash, is_it).unwrap_or_else(|| {
            self.index.insert(hash, self.others.len());
            self.others.push((None, epoch));
            self.others.len() - 1
        });
        &mut self.others[index].0
    }
}

#[inline]
fn are_equal(body: &Body, first: InstId, second: InstId) -> bool {
    let (one, other) = (&body[first], &body[second]);
    // Attachments on a load only describe memory, but `dx.precise` and `dx.nonuniform` change what is computed.
    let hints_agree = || body.attachments(first) == body.attachments(second) || matches!(one.op, Op::Load { .. });
    let operands_agree = || match (one.op, body.operands(first), body.operands(second)) {
        (Op::Binary(op), [a, b], [c, d]) if op.is_commutative() && (a, b) == (d, c) => true,
        (_, these, those) => these == those,
    };
    one.op == other.op && one.ty == other.ty && operands_agree() && hints_agree()
}

//! `instcombine`: folds constants, and replaces instructions by simpler ones with the same result.
//!
//! It needs nothing, and leaves what falls dead for `dce`. One walk in reverse post-order does
//! nearly all of it. A branch whose condition has become constant is folded on the way, so that a
//! chain of such branches needs no second run.
//!
//! No rule relies on an operand being poison, and an undefined operand counts as zero, so `freeze`
//! can later be dropped. A float result changes only as far as the fast-math flags allow.
//!
//! ```text
//! %a = add i32 %x, 1
//! %b = add i32 %a, 2       →    %c = add i32 %x, 3
//! %c = mul i32 %b, 1
//! ```

mod aggressive;
mod bits;
mod cast;
mod compare;
mod float;
mod fold;
mod fold_call;
mod fold_inexact;
mod integer;
mod memory;
mod patterns;
mod rules;
mod vector;

use dxil::analysis::effects::Effects;
use ir::{Builder, EntitySet, InstId, Module};
use smallvec::{SmallVec, smallvec};
use source::Result;

pub use self::fold::fold_expressions;
pub use self::rules::Strength;
pub(crate) use self::rules::evaluate;
use crate::edges::{LostEdges, certain_target};

/// How much work may go into revisits, for each instruction. It keeps a nest of phis linear.
const REVISIT_WORK: usize = 8;
/// How many rules may follow from one instruction. It keeps them from walking back a whole chain
/// for each of its users.
const MAX_RULES_PER_VISIT: usize = 16;

/// Runs `instcombine`.
pub fn run(module: &mut Module) -> Result<()> {
    run_at(module, Strength::Basic)
}

pub fn run_at(module: &mut Module, strength: Strength) -> Result<()> {
    fold_expressions(module);
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        let mut combiner = Combiner {
            builder,
            effects: &effects,
            strength,
            visited: EntitySet::new(),
            revisits: Vec::new(),
        };
        combiner.visit_blocks();
        combiner.revisit();
        Ok(())
    })
}

struct Combiner<'a, 'm> {
    builder: &'a mut Builder<'m>,
    effects: &'a Effects,
    strength: Strength,
    /// The instructions that were visited since their operands last changed.
    visited: EntitySet<InstId>,
    revisits: Vec<InstId>,
}

impl Combiner<'_, '_> {
    fn visit_blocks(&mut self) {
        let mut lost = LostEdges::new(self.builder.body);
        let order = lost.erase_unreachable(self.builder.body);
        // Only in a reducible graph is a block reached from an earlier one or not at all, so only
        // there can one walk tell what a folded branch leaves unreachable.
        let can_fold_branches = self.builder.body.cfg().irreducible_edge().is_none();
        let mut reached = EntitySet::new();
        for block in order {
            let body = &mut *self.builder.body;
            if lost.has_lost(block) && !body.predecessors(block).any(|from| reached.contains(from))
            {
                lost.erase_block(body, block);
                continue;
            }
            lost.mend(body, block);
            reached.insert(block);
            let mut cursor = body.first_inst(block);
            while let Some(inst) = self.builder.body.step(&mut cursor) {
                self.visit(inst);
            }
            if can_fold_branches
                && let Some(target) = certain_target(self.builder.module, self.builder.body, block)
            {
                lost.jump(self.builder, block, target);
            }
        }
        for block in lost.mend_all(self.builder.body) {
            self.revisits.extend(self.builder.body.phis(block));
        }
    }

    fn revisit(&mut self) {
        let mut work_left = self.builder.body.inst_count() * REVISIT_WORK;
        while work_left > 0
            && let Some(inst) = self.revisits.pop()
        {
            let body = &*self.builder.body;
            if body.block_of(inst).is_some() {
                let work = 1 + body.operands(inst).len() + body.uses(inst).count();
                work_left = work_left.saturating_sub(work);
                self.visit(inst);
            }
        }
    }

    /// Simplifies `first`, and then what the rules make of it.
    fn visit(&mut self, first: InstId) {
        let mut worklist: SmallVec<[InstId; 8]> = smallvec![first];
        let mut rules_left = MAX_RULES_PER_VISIT;
        while rules_left > 0
            && let Some(inst) = worklist.pop()
        {
            self.visited.insert(inst);
            let first_new = self.builder.body.inst_count();
            let Some(simpler) = rules::simplify(self.builder, self.effects, self.strength, inst)
            else {
                continue;
            };
            rules_left -= 1;
            if simpler == inst.into() {
                worklist.push(inst);
            } else {
                self.revisit_users_later(inst);
                self.builder.replace(inst, simpler);
            }
            worklist.extend(
                (first_new..self.builder.body.inst_count())
                    .rev()
                    .map(InstId::new),
            );
        }
    }

    fn revisit_users_later(&mut self, inst: InstId) {
        for user in self.builder.body.users(inst) {
            if self.visited.contains(user) {
                self.visited.remove(user);
                self.revisits.push(user);
            }
        }
    }
}

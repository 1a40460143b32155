//! `sccp`: sparse conditional constant propagation.
//!
//! Every value counts as constant and every block as unreachable until that is disproved. So it
//! finds the constants that go round a loop, which `instcombine` cannot. It computes every
//! intrinsic of constants, and an inexact one only if it is not precise.
//!
//! ```text
//! x = 1;
//! while (c) { if (x != 1) x = 2; }    →    while (c) {}
//! Out[0] = exp2(x);                        Out[0] = 2;
//! ```

use dxil::analysis::effects::Effects;
use ir::{BlockId, Builder, ConstId, EntitySet, InstId, Module, Op, SecondaryMap, Use, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use source::Result;

use crate::edges::{LostEdges, certain_target, target_for};
use crate::instcombine::{Strength, evaluate};

/// What is known of a value. It only ever moves down this list.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Lattice {
    #[default]
    Unreached,
    Constant(ConstId),
    Varying,
}

impl Lattice {
    /// An undefined value may be taken for any constant, so it lies above the others.
    fn meet(self, other: Lattice, module: &Module) -> Lattice {
        match (self, other) {
            (Lattice::Unreached, only) | (only, Lattice::Unreached) => only,
            _ if self == other => self,
            (Lattice::Constant(any), only) | (only, Lattice::Constant(any))
                if module.is_undefined(any) =>
            {
                only
            }
            _ => Lattice::Varying,
        }
    }
}

pub fn run(module: &mut Module) -> Result<()> {
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        let mut solver = Solver::default();
        solver.solve(builder, &effects);
        solver.rewrite(builder);
        Ok(())
    })
}

#[derive(Default)]
struct Solver {
    values: SecondaryMap<InstId, Lattice>,
    reached: EntitySet<BlockId>,
    /// The instructions that were visited at least once.
    visited: EntitySet<InstId>,
    /// The uses in phis of each edge that is not yet known to be taken.
    untaken: FxHashMap<(BlockId, BlockId), SmallVec<[Use; 2]>>,
    new_blocks: Vec<BlockId>,
    /// The operands that have changed since their user was visited.
    changed: Vec<Use>,
}

impl Solver {
    fn solve(&mut self, builder: &mut Builder, effects: &Effects) {
        let body = &*builder.body;
        for block in body.blocks() {
            for user in body.phis(block) {
                for (number, (_, source)) in body.incoming(user).enumerate() {
                    let index = 2 * number;
                    self.untaken
                        .entry((source, block))
                        .or_default()
                        .push(Use { user, index });
                }
            }
        }
        self.new_blocks.extend(body.entry_block());
        loop {
            if let Some(found) = self.changed.pop() {
                self.visit_use(builder, effects, found);
            } else if let Some(block) = self.new_blocks.pop() {
                let mut cursor = builder.body.first_inst(block);
                while let Some(inst) = builder.body.step(&mut cursor) {
                    self.visited.insert(inst);
                    self.visit(builder, effects, inst);
                }
            } else {
                break;
            }
        }
    }

    /// A phi takes in one edge at a time, which keeps the work linear in its edges.
    fn visit_use(&mut self, builder: &mut Builder, effects: &Effects, Use { user, index }: Use) {
        let body = &*builder.body;
        if body[user].op != Op::Phi {
            return self.visit(builder, effects, user);
        }
        let edge = body
            .operand(user, index + 1)
            .as_block()
            .zip(body.block_of(user));
        if edge.is_some_and(|edge| !self.untaken.contains_key(&edge)) {
            self.lower(builder, user, self.value(body.operand(user, index)));
        }
    }

    fn visit(&mut self, builder: &mut Builder, effects: &Effects, inst: InstId) {
        let op = builder.body[inst].op;
        if op.is_terminator() {
            self.follow(builder, inst);
        } else if op != Op::Phi && self.values[inst] != Lattice::Varying {
            let value = self.compute(builder, effects, inst);
            self.lower(builder, inst, value);
        }
    }

    fn value(&self, value: Value) -> Lattice {
        match value.as_inst() {
            Some(inst) => self.values[inst],
            None => value.as_const().map_or(Lattice::Varying, Lattice::Constant),
        }
    }

    fn lower(&mut self, builder: &Builder, inst: InstId, value: Lattice) {
        let lowered = self.values[inst].meet(value, builder.module);
        if std::mem::replace(&mut self.values[inst], lowered) != lowered {
            let is_due = |found: &Use| {
                self.visited.contains(found.user) || builder.body[found.user].op == Op::Phi
            };
            self.changed.extend(builder.body.uses(inst).filter(is_due));
        }
    }

    fn compute(&self, builder: &mut Builder, effects: &Effects, inst: InstId) -> Lattice {
        if let (Op::Select, &[condition, then, otherwise]) =
            (builder.body[inst].op, builder.body.operands(inst))
        {
            let known = match self.value(condition) {
                Lattice::Constant(constant) => builder.module.as_int(constant),
                _ => None,
            };
            return match known {
                Some(0) => self.value(otherwise),
                Some(_) => self.value(then),
                None => self.value(then).meet(self.value(otherwise), builder.module),
            };
        }
        let mut constants = SmallVec::<[_; 4]>::new();
        for &operand in builder.body.operands(inst) {
            match self.value(operand) {
                Lattice::Constant(constant) => constants.push(constant),
                other => return other,
            }
        }
        evaluate(builder, effects, Strength::Folding, inst, &constants)
            .map_or(Lattice::Varying, Lattice::Constant)
    }

    /// Takes the edges that a terminator may take.
    fn follow(&mut self, builder: &Builder, terminator: InstId) {
        let Builder { module, body, .. } = builder;
        let Some(block) = body.block_of(terminator) else {
            return;
        };
        let only = match body
            .operands(terminator)
            .first()
            .map(|&selector| self.value(selector))
        {
            Some(Lattice::Constant(selector)) => target_for(module, body, terminator, selector),
            _ => None,
        };
        for target in body
            .successors(block)
            .filter(|&target| only.is_none_or(|only| only == target))
        {
            self.changed
                .extend(self.untaken.remove(&(block, target)).into_iter().flatten());
            if self.reached.insert(target) {
                self.new_blocks.push(target);
            }
        }
    }

    fn rewrite(&self, builder: &mut Builder) {
        for (inst, &value) in self.values.iter() {
            if let Lattice::Constant(constant) = value {
                builder.body.replace(inst, constant);
            }
        }
        let mut lost = LostEdges::new(builder.body);
        for block in builder.body.blocks().collect::<Vec<_>>() {
            if let Some(target) = certain_target(builder.module, builder.body, block) {
                lost.jump(builder, block, target);
            }
        }
        lost.erase_unreachable(builder.body);
    }
}

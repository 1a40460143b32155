//! Finds how often a loop's header runs at most, by running the loop on what is constant.
//!
//! So any counter serves, however it steps, and so does a bound among other ways out. The result
//! only says how many copies to make. They are right whatever it is.

use dxil::analysis::effects::Effects;
use ir::cfg::Cfg;
use ir::{BinaryOp, BlockId, Body, Builder, ConstId, InstId, Op, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::edges::target_for;
use crate::instcombine::{Strength, evaluate};
use crate::loops::Loop;

/// The iterations in a row in which no exit is ruled out, after which the bound counts as unknown.
const MAX_UNDECIDED: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TripCount {
    /// The header runs at most so often.
    Known(u32),
    /// Constants keep the loop going past the limit.
    TooHigh,
    Unknown,
}

/// Where a block went in the present iteration.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Went {
    Only(BlockId),
    Anywhere,
}

pub(super) struct Simulation<'a> {
    cfg: &'a Cfg,
    effects: &'a Effects,
    strength: Strength,
    simulated: &'a Loop,
    /// For each of the loop's blocks, the instructions that may be constant in an iteration.
    followed: Vec<Vec<InstId>>,
    /// What those are in the present iteration.
    values: FxHashMap<InstId, Option<ConstId>>,
    /// The blocks that the present iteration has reached.
    went: FxHashMap<BlockId, Went>,
}

impl<'a> Simulation<'a> {
    pub fn new(
        builder: &Builder,
        cfg: &'a Cfg,
        effects: &'a Effects,
        strength: Strength,
        simulated: &'a Loop,
    ) -> Self {
        let mut simulation = Simulation {
            cfg,
            effects,
            strength,
            simulated,
            followed: Vec::new(),
            values: FxHashMap::default(),
            went: FxHashMap::default(),
        };
        for &block in &simulated.blocks {
            let mut followed = Vec::new();
            for inst in builder.body.block_insts(block) {
                if simulation.may_be_constant(builder, inst) {
                    simulation.values.insert(inst, None);
                    followed.push(inst);
                }
            }
            simulation.followed.push(followed);
        }
        simulation
    }

    /// Whether `value` may be constant in each iteration.
    pub fn follows(&self, value: Value) -> bool {
        match value.as_inst() {
            Some(inst) => self.values.contains_key(&inst),
            None => value.as_const().is_some(),
        }
    }

    fn may_fold_call(&self, body: &Body, call: InstId) -> bool {
        let intrinsic = self.effects.intrinsics().called_by(body, call);
        let is_computed = |operand: &Value| operand.as_inst().is_some();
        intrinsic.is_some_and(|intrinsic| intrinsic.is_elementwise())
            || body.operands(call).iter().any(is_computed)
    }

    fn may_be_constant(&self, builder: &Builder, inst: InstId) -> bool {
        let body = &*builder.body;
        let mut operands = body.operands(inst).iter();
        match body[inst].op {
            Op::Phi => operands.any(|&value| self.follows(value)),
            Op::Select => self.follows(body.operand(inst, 0)),
            Op::Binary(BinaryOp::And | BinaryOp::Or) if body[inst].ty == TypeId::I1 => {
                operands.any(|&value| self.follows(value))
            }
            Op::ICmp(_) => {
                operands.all(|&value| self.follows(value) || choices(body, value).is_some())
            }
            // A thread's id or a handle has constant operands, and is no constant.
            Op::Call { .. } if !self.may_fold_call(body, inst) => false,
            _ => {
                operands.all(|&value| self.follows(value))
                    && !self
                        .effects
                        .of_inst(builder.module, body, inst)
                        .has_side_effects()
            }
        }
    }

    /// Runs at most `limit` iterations.
    pub fn trip_count(&mut self, builder: &mut Builder, limit: u32) -> TripCount {
        let body = &*builder.body;
        let mut tests = self.simulated.blocks.clone();
        tests.retain(|&block| {
            self.simulated.is_left_from(body, block)
                && condition(body, block).is_some_and(|condition| self.follows(condition))
        });
        if tests.is_empty() {
            return TripCount::Unknown;
        }

        let header = self.simulated.header;
        self.enter(body, |simulation, source| {
            !simulation.simulated.contains(source)
        });
        let mut undecided = 0;
        for trips in 1..=limit {
            self.run_iteration(builder);
            if !self.is_reached(header) {
                return TripCount::Known(trips);
            }
            let is_decided = |test| matches!(self.went.get(test), Some(Went::Only(_)));
            undecided = if tests.iter().any(is_decided) {
                0
            } else {
                undecided + 1
            };
            let has_moved = self.enter(builder.body, |simulation, source| {
                simulation.has_taken(source, header)
            });
            if !has_moved || undecided == MAX_UNDECIDED {
                return TripCount::Unknown;
            }
        }
        TripCount::TooHigh
    }

    /// Gives the header's phis their values, all at once, and tells whether any has changed.
    fn enter(&mut self, body: &Body, is_source: impl Fn(&Self, BlockId) -> bool) -> bool {
        let phis = self.followed[0]
            .iter()
            .filter(|&&inst| body[inst].op == Op::Phi);
        let entering: SmallVec<[_; 4]> = phis
            .map(|&phi| (phi, self.merge(body, phi, |source| is_source(self, source))))
            .collect();
        let mut has_changed = false;
        for (phi, value) in entering {
            has_changed |= self.values.insert(phi, value) != Some(value);
        }
        has_changed
    }

    fn run_iteration(&mut self, builder: &mut Builder) {
        self.went.clear();
        for (number, &block) in self.simulated.blocks.iter().enumerate() {
            let is_header = block == self.simulated.header;
            if !is_header && !self.is_reached(block) {
                continue;
            }
            let is_inner_header = !self.cfg.retreating_predecessors(block).is_empty();
            for &inst in &self.followed[number] {
                let value = match builder.body[inst].op {
                    Op::Phi if is_header => continue,
                    Op::Phi if is_inner_header => None,
                    Op::Phi => self.merge(builder.body, inst, |from| self.has_taken(from, block)),
                    _ => self.compute(builder, inst),
                };
                self.values.insert(inst, value);
            }
            let went = self
                .target(builder, block)
                .map_or(Went::Anywhere, Went::Only);
            self.went.insert(block, went);
        }
    }

    fn is_reached(&self, block: BlockId) -> bool {
        let mut sources = self.cfg.predecessors(block).iter();
        sources.any(|&source| self.has_taken(source, block))
    }

    fn has_taken(&self, source: BlockId, target: BlockId) -> bool {
        let went = self.went.get(&source);
        went.is_some_and(|&went| went == Went::Anywhere || went == Went::Only(target))
    }

    fn constant(&self, value: Value) -> Option<ConstId> {
        match value.as_inst() {
            Some(inst) => *self.values.get(&inst)?,
            None => value.as_const(),
        }
    }

    /// The constant that a phi gets on all the edges from the sources, if there is one.
    fn merge(
        &self,
        body: &Body,
        phi: InstId,
        is_source: impl Fn(BlockId) -> bool,
    ) -> Option<ConstId> {
        let incoming = body.incoming(phi).filter(|&(_, source)| is_source(source));
        let mut constants = incoming.map(|(value, _)| self.constant(value));
        let first = constants.next()??;
        constants.all(|other| other == Some(first)).then_some(first)
    }

    fn compute(&self, builder: &mut Builder, inst: InstId) -> Option<ConstId> {
        let Builder { module, body, .. } = builder;
        let (op, ty) = (body[inst].op, body[inst].ty);
        let operands = body.operands(inst).iter();
        let operands: SmallVec<[_; 4]> = operands.map(|&value| self.constant(value)).collect();
        match (op, &operands[..]) {
            (Op::Select, &[Some(condition), then, otherwise])
                if module.as_int(condition).is_some() =>
            {
                if module.is_zero(condition) {
                    otherwise
                } else {
                    then
                }
            }
            // One operand may decide a logical operation.
            (Op::Binary(op), &[Some(known), None] | &[None, Some(known)]) if ty == TypeId::I1 => {
                match (op, module.as_int(known)?) {
                    (BinaryOp::And, 0) | (BinaryOp::Or, 1) => Some(known),
                    _ => None,
                }
            }
            // A bound such as `isFine ? 8 : 5` decides the comparison wherever both numbers agree.
            (Op::ICmp(_), &[Some(_), None] | &[None, Some(_)]) => {
                let unknown = usize::from(operands[0].is_some());
                let [first, second] = choices(body, body.operand(inst, unknown))?.map(|choice| {
                    let constants = [0, 1].map(|index| operands[index].unwrap_or(choice));
                    evaluate(builder, self.effects, self.strength, inst, &constants)
                });
                if first == second { first } else { None }
            }
            _ => {
                let constants: SmallVec<[_; 4]> = operands.into_iter().collect::<Option<_>>()?;
                evaluate(builder, self.effects, self.strength, inst, &constants)
            }
        }
    }

    /// Where a constant condition leads from `block`.
    fn target(&self, builder: &Builder, block: BlockId) -> Option<BlockId> {
        let selector = self.constant(condition(builder.body, block)?)?;
        let terminator = builder.body.terminator(block)?;
        target_for(builder.module, builder.body, terminator, selector)
    }
}

/// The constants that a `select` picks between.
fn choices(body: &Body, value: Value) -> Option<[ConstId; 2]> {
    match body.definition(value)? {
        (Op::Select, &[_, then, otherwise]) => Some([then.as_const()?, otherwise.as_const()?]),
        _ => None,
    }
}

/// What the branch or switch at the end of `block` tests.
fn condition(body: &Body, block: BlockId) -> Option<Value> {
    match body.operands(body.terminator(block)?) {
        &[condition, _, ..] => Some(condition),
        _ => None,
    }
}

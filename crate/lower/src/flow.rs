//! Which values of a function can affect which, through operands, memory and branches.

use dxil::analysis::address::Address;
use ir::cfg::Dominators;
use ir::{BlockId, Body, InstId, Module, Op, SecondaryMap, Value, ValueKind};
use rustc_hash::FxHashMap;

/// A set of a signature's scalars: four bits for each row.
pub type Scalars = u128;

/// After so many sweeps over a function, its flow counts as unknown.
const MAX_SWEEPS: usize = 32;

/// Control dependences can be quadratic in the blocks. Past this budget the flow counts as unknown.
const DEPENDENCES_PER_BLOCK: usize = 64;
const SPARE_DEPENDENCES: usize = 4096;

/// A graph whose nodes are instructions, blocks and global variables.
pub struct Flow {
    /// Pairs of a cause and an effect, in the order in which the effects first run.
    edges: Vec<(Value, Value)>,
}

impl Flow {
    /// Gives `None` if it cannot tell, or not in linear time.
    pub fn of(module: &Module, body: &Body) -> Option<Flow> {
        let mut flow = Flow { edges: Vec::new() };
        let cfg = body.cfg();
        let post_dominators = Dominators::post(&cfg);
        let mut budget = DEPENDENCES_PER_BLOCK * body.block_count() + SPARE_DEPENDENCES;
        for &block in cfg.reverse_post_order() {
            for inst in body.block_insts(block) {
                flow.add_inst(module, body, block, inst)?;
            }
            // A branch decides whether the blocks run that lie between it and its post-dominator.
            let branch = body.terminator(block)?;
            let join = post_dominators.parent(block);
            for &successor in cfg.successors(block) {
                let path = std::iter::successors(Some(successor), |&on| post_dominators.parent(on));
                for dependent in path.take_while(|&on| Some(on) != join) {
                    budget = budget.checked_sub(1)?;
                    flow.edges.push((branch.into(), dependent.into()));
                }
            }
        }
        Some(flow)
    }

    /// Adds what affects `inst`. Gives `None` for a call of a definition, which may do anything.
    fn add_inst(
        &mut self,
        module: &Module,
        body: &Body,
        block: BlockId,
        inst: InstId,
    ) -> Option<()> {
        let node = |value: Value| match value.kind() {
            ValueKind::Inst(_) | ValueKind::Block(_) => Some(value),
            ValueKind::Const(_) if module.types.space(body.type_of(module, value)).is_some() => {
                Some(Address::of(module, body, value).base)
            }
            _ => None,
        };
        let mut link =
            |cause: Value, effect: Value| self.edges.extend(node(cause).zip(node(effect)));

        let op = body[inst].op;
        if op
            .callee()
            .is_some_and(|callee| module.functions[callee].body.is_some())
        {
            return None;
        }
        link(block.into(), inst.into());
        for &operand in body.operands(inst) {
            match operand.as_block() {
                // A phi's value depends on the way that its block was entered.
                Some(source) if op == Op::Phi => link(body.terminator(source)?.into(), inst.into()),
                Some(_) => {}
                None => link(operand, inst.into()),
            }
        }
        // A variable holds whatever is stored anywhere in it.
        if let Some(pointer) = op.accessed_operand() {
            let variable = Address::of(module, body, body.operand(inst, pointer)).base;
            link(variable, inst.into());
            if !matches!(op, Op::Load { .. }) {
                link(inst.into(), variable);
            }
        }
        Some(())
    }

    /// These instructions, and all that can affect one of them.
    pub fn causes(&self, effects: &[InstId]) -> Vec<InstId> {
        let mut unvisited = FxHashMap::<Value, Vec<Value>>::default();
        for &(cause, effect) in &self.edges {
            unvisited.entry(effect).or_default().push(cause);
        }
        let mut pending: Vec<Value> = effects.iter().map(|&inst| inst.into()).collect();
        let mut found = Vec::new();
        while let Some(node) = pending.pop() {
            if let Some(causes) = unvisited.remove(&node) {
                found.extend(node.as_inst());
                pending.extend(causes);
            }
        }
        found
    }

    /// For each instruction, the scalars of the sources that reach it. Each sweep carries them once
    /// more round the loops.
    pub fn spread(&self, sources: &[(InstId, Scalars)]) -> Option<SecondaryMap<InstId, Scalars>> {
        let mut sets: FxHashMap<Value, Scalars> = sources
            .iter()
            .map(|&(call, scalars)| (call.into(), scalars))
            .collect();
        for _ in 0..MAX_SWEEPS {
            let mut is_settled = true;
            for (cause, effect) in &self.edges {
                let Some(&arriving) = sets.get(cause) else {
                    continue;
                };
                let set = sets.entry(*effect).or_default();
                is_settled &= arriving & !*set == 0;
                *set |= arriving;
            }
            if is_settled {
                let mut by_inst = SecondaryMap::new();
                for (node, set) in sets {
                    if let ValueKind::Inst(inst) = node.kind() {
                        by_inst[inst] = set;
                    }
                }
                return Some(by_inst);
            }
        }
        None
    }
}

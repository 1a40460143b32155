//! Turns locals that are only loaded and stored whole into SSA values, all in one walk of the
//! dominator tree.

use super::split::Scalar;
use ir::cfg::{BlockLists, Cfg, Dominators};
use ir::*;
use source::Result;

#[derive(Clone, Default)]
struct Variable {
    stored_in: Vec<BlockId>,
    is_loaded: bool,
    is_accessed: bool,
    /// A block whose store comes before every other access. No phi is needed outside what it
    /// dominates.
    born_in: Option<BlockId>,
}

struct Promotion<'a> {
    scalars: &'a [Scalar],
    /// The number of the variable, by the id of its alloca.
    numbers: Vec<Option<u32>>,
    cfg: &'a Cfg,
    dominators: &'a Dominators,
    /// The new phis of each block, each with the number of its variable.
    phis: Vec<Vec<(usize, InstId)>>,
}

/// The function has no unreachable blocks.
pub fn promote(builder: &mut Builder, scalars: &[Scalar]) -> Result<()> {
    let first_phi = builder.body.inst_count();
    let mut numbers = vec![None; first_phi];
    (0..)
        .zip(scalars)
        .for_each(|(number, (alloca, _))| numbers[alloca.index()] = Some(number));
    let cfg = &*builder.body.cfg();
    let (dominators, phis) = (cfg.dominators(), vec![Vec::new(); cfg.block_count()]);
    let mut promotion = Promotion {
        scalars,
        numbers,
        cfg,
        dominators,
        phis,
    };
    if promotion.cfg.reverse_post_order().len() > 1 {
        promotion.place_phis(builder)?;
    }
    promotion.rename(builder);
    scalars
        .iter()
        .for_each(|&(alloca, _)| builder.body.erase(alloca));
    erase_dead_phis(builder.body, first_phi);
    Ok(())
}

impl Promotion<'_> {
    #[inline]
    fn variable_of(&self, body: &Body, inst: InstId) -> Option<usize> {
        let alloca = body
            .operand(inst, body[inst].op.accessed_operand()?)
            .as_inst()?;
        Some((*self.numbers.get(alloca.index())?)? as usize)
    }

    fn survey(&self, body: &Body) -> Vec<Variable> {
        let mut variables = vec![Variable::default(); self.scalars.len()];
        for &block in self.dominators.pre_order() {
            for inst in body.block_insts(block) {
                let Some(variable) = self
                    .variable_of(body, inst)
                    .map(|number| &mut variables[number])
                else {
                    continue;
                };
                let is_store = matches!(body[inst].op, Op::Store { .. });
                variable.born_in = match std::mem::replace(&mut variable.is_accessed, true) {
                    false => is_store.then_some(block),
                    true => variable
                        .born_in
                        .filter(|&birth| self.dominators.dominates(birth, block)),
                };
                variable.is_loaded |= !is_store;
                if is_store && variable.stored_in.last() != Some(&block) {
                    variable.stored_in.push(block);
                }
            }
        }
        variables
    }

    /// Enough of each dominance frontier to give the iterated one. A block that has a loop's header
    /// in its list leaves to that header the joins further out, which keeps the lists short in a
    /// deep nest.
    fn frontiers(&self, builder: &Builder) -> Result<BlockLists> {
        let (count, tree, mut pairs) = (self.cfg.block_count(), &self.dominators, Vec::new());
        let (mut last_join, mut headers) = (vec![None; count], vec![None; count]);
        for &join in self.cfg.reverse_post_order().iter().rev() {
            let is_below_parent = |block: &BlockId| tree.depth(*block) >= tree.depth(join);
            for &predecessor in self.cfg.predecessors(join) {
                let mut runner = Some(predecessor);
                while let Some(block) = runner.filter(is_below_parent) {
                    if last_join[block.index()].replace(join) == Some(join) {
                        break;
                    }
                    runner = headers[block.index()].filter(is_below_parent);
                    if runner.is_none() {
                        pairs.push((block, join));
                        headers[block.index()] =
                            Some(join).filter(|_| join != block && tree.dominates(join, block));
                        runner = tree.parent(block);
                    }
                }
            }
            builder.check_growth_by(pairs.len())?;
        }
        Ok(BlockLists::new(count, &pairs))
    }

    fn place_phis(&mut self, builder: &mut Builder) -> Result<()> {
        let (frontiers, mut edges) = (self.frontiers(builder)?, 0);
        for (
            number,
            Variable {
                stored_in: mut pending,
                is_loaded,
                born_in,
                ..
            },
        ) in self.survey(builder.body).into_iter().enumerate()
        {
            if !is_loaded || born_in.is_some() && pending.len() == 1 {
                continue;
            }
            let (alloca, ty) = self.scalars[number];
            builder.before(alloca);
            while let Some(block) = pending.pop() {
                for &join in frontiers.of(block) {
                    let is_inside = born_in.is_none_or(|birth| {
                        birth != join && self.dominators.dominates(birth, join)
                    });
                    if is_inside
                        && self.phis[join.index()]
                            .last()
                            .is_none_or(|last| last.0 != number)
                    {
                        let phi = builder.phi(join, ty);
                        builder.body.set_name(phi, builder.body[alloca].name);
                        self.phis[join.index()].push((number, phi));
                        edges += self.cfg.predecessors(join).len();
                        pending.push(join);
                    }
                }
            }
            builder.check_growth_by(edges)?;
        }
        Ok(())
    }

    fn rename(&self, builder: &mut Builder) {
        let mut values: Vec<Value> = self
            .scalars
            .iter()
            .map(|&(_, ty)| builder.undef(ty))
            .collect();
        // What each change overwrote, and how long that list was when each block on the way down
        // was entered.
        let (mut undo, mut marks, body) = (Vec::new(), Vec::new(), &mut *builder.body);
        for &block in self.dominators.pre_order() {
            let depth = self.dominators.depth(block) as usize;
            let kept = marks.get(depth).copied().unwrap_or(undo.len());
            undo.drain(kept..)
                .rev()
                .for_each(|(number, old)| values[number] = old);
            marks.truncate(depth);
            marks.push(kept);

            for &(number, phi) in &self.phis[block.index()] {
                undo.push((number, std::mem::replace(&mut values[number], phi.into())));
            }
            let mut cursor = body.first_inst(block);
            while let Some(inst) = cursor {
                cursor = body.next_inst(inst);
                let Some(number) = self.variable_of(body, inst) else {
                    continue;
                };
                if let Op::Store { .. } = body[inst].op {
                    undo.push((
                        number,
                        std::mem::replace(&mut values[number], body.operand(inst, 0)),
                    ));
                    body.erase(inst);
                } else {
                    body.replace(inst, values[number]);
                }
            }
            for successor in self.cfg.successors(block) {
                for &(number, phi) in &self.phis[successor.index()] {
                    body.append_operands(phi, &[values[number], block.into()]);
                }
            }
        }
    }
}

/// Every instruction from `first` on is a new phi. Those that only such phis use are erased.
fn erase_dead_phis(body: &mut Body, first: usize) {
    let phis = (first..body.inst_count()).map(InstId::new);
    let mut is_live: Vec<bool> = phis
        .clone()
        .map(|phi| body.users(phi).any(|user| user.index() < first))
        .collect();
    let mut pending: Vec<InstId> = phis
        .clone()
        .filter(|phi| is_live[phi.index() - first])
        .collect();
    while let Some(phi) = pending.pop() {
        for input in body
            .operands(phi)
            .iter()
            .filter_map(|value| value.as_inst())
        {
            if input.index() >= first
                && !std::mem::replace(&mut is_live[input.index() - first], true)
            {
                pending.push(input);
            }
        }
    }
    phis.filter(|phi| !is_live[phi.index() - first])
        .for_each(|phi| body.erase(phi));
}

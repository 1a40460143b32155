//! Turns locals that are only loaded and stored whole into SSA values, all in one walk of the
//! dominator tree.

use ir::cfg::{BlockLists, Cfg};
use ir::{BlockId, Body, Builder, EntitySet, InstId, Op, SecondaryMap, TypeId, Value};
use source::Result;

use crate::debug_records::Assignments;

/// A local, and the one type that it is loaded and stored as.
#[derive(Clone, Copy)]
pub(crate) struct Variable {
    pub alloca: InstId,
    pub ty: TypeId,
}

/// Replaces the loads of `variables` by values, and erases them and their stores. The function has
/// no unreachable blocks.
pub(crate) fn promote(builder: &mut Builder, variables: &[Variable]) -> Result<()> {
    if variables.is_empty() {
        return Ok(());
    }
    let mut numbers = SecondaryMap::new();
    for (number, variable) in variables.iter().enumerate() {
        numbers[variable.alloca] = Some(number);
    }
    let type_of = |alloca: InstId| numbers[alloca].map(|number: usize| variables[number].ty);
    let mut promotion = Promotion {
        assignments: Assignments::new(builder, &type_of),
        variables,
        numbers,
        cfg: &builder.body.cfg(),
        phis: SecondaryMap::new(),
    };
    let new_phis = promotion.place_phis(builder)?;
    promotion.rename(builder);
    for variable in variables {
        builder.body.erase(variable.alloca);
    }
    erase_dead_phis(builder.body, &new_phis);
    Ok(())
}

/// Where one variable is accessed.
#[derive(Clone, Default)]
struct Accesses {
    storing_blocks: Vec<BlockId>,
    is_loaded: bool,
    /// The block of a store that dominates every other access. No phi is needed outside what it
    /// dominates.
    scope: Option<BlockId>,
}

#[derive(Clone, Copy)]
struct NewPhi {
    variable: usize,
    phi: InstId,
}

struct Promotion<'a> {
    variables: &'a [Variable],
    /// The number of each variable, by its alloca.
    numbers: SecondaryMap<InstId, Option<usize>>,
    cfg: &'a Cfg,
    phis: SecondaryMap<BlockId, Vec<NewPhi>>,
    assignments: Assignments,
}

impl Promotion<'_> {
    /// The number of the variable that `inst` loads or stores.
    fn variable_of(&self, body: &Body, inst: InstId) -> Option<usize> {
        let pointer = body.operand(inst, body[inst].op.accessed_operand()?);
        self.numbers[pointer.as_inst()?]
    }

    fn find_accesses(&self, body: &Body) -> Vec<Accesses> {
        let dominators = self.cfg.dominators();
        let mut found = vec![Accesses::default(); self.variables.len()];
        for &block in dominators.pre_order() {
            for inst in body.block_insts(block) {
                let Some(number) = self.variable_of(body, inst) else {
                    continue;
                };
                let accesses = &mut found[number];
                let is_first = !accesses.is_loaded && accesses.storing_blocks.is_empty();
                let is_store = matches!(body[inst].op, Op::Store { .. });
                if is_first && is_store {
                    accesses.scope = Some(block);
                }
                accesses
                    .scope
                    .take_if(|scope| !dominators.dominates(*scope, block));
                if !is_store {
                    accesses.is_loaded = true;
                } else if accesses.storing_blocks.last() != Some(&block) {
                    accesses.storing_blocks.push(block);
                }
            }
        }
        found
    }

    /// Enough of each dominance frontier to give the iterated one. A block that has a loop's header
    /// in its list leaves the joins further out to that header, which keeps the lists short in a
    /// deep nest.
    fn frontiers(&self, builder: &Builder) -> Result<BlockLists> {
        let dominators = self.cfg.dominators();
        let mut pairs = Vec::new();
        let mut last_join = SecondaryMap::<BlockId, Option<BlockId>>::new();
        let mut header_in_list = SecondaryMap::<BlockId, Option<BlockId>>::new();
        for &join in self.cfg.reverse_post_order().iter().rev() {
            let is_below_dominator =
                |&block: &BlockId| dominators.depth(block) >= dominators.depth(join);
            for &predecessor in self.cfg.predecessors(join) {
                let mut runner = Some(predecessor);
                while let Some(block) = runner.filter(is_below_dominator) {
                    if last_join[block] == Some(join) {
                        break;
                    }
                    last_join[block] = Some(join);
                    runner = header_in_list[block].filter(is_below_dominator);
                    if runner.is_none() {
                        pairs.push((block, join));
                        let is_header = join != block && dominators.dominates(join, block);
                        header_in_list[block] = is_header.then_some(join);
                        runner = dominators.parent(block);
                    }
                }
            }
            builder.check_growth_by(pairs.len())?;
        }
        Ok(BlockLists::new(self.cfg.block_count(), &pairs))
    }

    /// Puts an empty phi wherever two stores to a variable meet, and gives those phis.
    fn place_phis(&mut self, builder: &mut Builder) -> Result<Vec<InstId>> {
        let dominators = self.cfg.dominators();
        let frontiers = self.frontiers(builder)?;
        let mut new_phis = Vec::new();
        let mut edge_count = 0;
        for (variable, accesses) in self.find_accesses(builder.body).into_iter().enumerate() {
            let scope = accesses.scope;
            let mut worklist = accesses.storing_blocks;
            if !accesses.is_loaded || (scope.is_some() && worklist.len() == 1) {
                continue;
            }
            let Variable { alloca, ty } = self.variables[variable];
            builder.before(alloca);
            while let Some(block) = worklist.pop() {
                for &join in frontiers.of(block) {
                    let is_in_scope =
                        scope.is_none_or(|top| top != join && dominators.dominates(top, join));
                    let latest = self.phis[join].last();
                    if !is_in_scope || latest.is_some_and(|phi| phi.variable == variable) {
                        continue;
                    }
                    let phi = builder.phi(join, ty);
                    builder.body.set_name(phi, builder.body[alloca].name);
                    self.phis[join].push(NewPhi { variable, phi });
                    new_phis.push(phi);
                    edge_count += self.cfg.predecessors(join).len();
                    worklist.push(join);
                }
            }
            builder.check_growth_by(edge_count)?;
        }
        Ok(new_phis)
    }

    /// Gives each load and each new phi the value that reaches it.
    fn rename(&self, builder: &mut Builder) {
        let undefined = self.variables.iter().map(|it| builder.undef(it.ty));
        let mut values = ScopedValues {
            current: undefined.collect(),
            ..ScopedValues::default()
        };
        let (module, body) = (&mut *builder.module, &mut *builder.body);
        let dominators = self.cfg.dominators();
        for &block in dominators.pre_order() {
            values.enter_scope(dominators.depth(block) as usize);
            for &NewPhi { variable, phi } in &self.phis[block] {
                values.set(variable, phi.into());
                let alloca = self.variables[variable].alloca;
                self.assignments.merge(module, body, alloca, phi);
            }
            let mut cursor = body.first_inst(block);
            while let Some(inst) = body.step(&mut cursor) {
                let value_of = |alloca: InstId| Some(values.current[self.numbers[alloca]?]);
                self.assignments.declare(module, body, inst, &value_of);
                let Some(variable) = self.variable_of(body, inst) else {
                    continue;
                };
                if let Op::Store { .. } = body[inst].op {
                    values.set(variable, body.operand(inst, 0));
                    self.assignments.store(module, body, inst);
                    body.erase(inst);
                } else {
                    body.replace(inst, values.current[variable]);
                }
            }
            for &successor in self.cfg.successors(block) {
                for &NewPhi { variable, phi } in &self.phis[successor] {
                    body.add_incoming(phi, values.current[variable], block);
                }
            }
        }
    }
}

/// The value of each variable, during a walk down the dominator tree.
#[derive(Default)]
struct ScopedValues {
    current: Vec<Value>,
    /// Each variable that was set, with the value that it had before.
    undo_log: Vec<(usize, Value)>,
    /// How long the log was when each block on the way down was entered.
    scope_starts: Vec<usize>,
}

impl ScopedValues {
    /// Undoes what the blocks at `depth` and below have set.
    fn enter_scope(&mut self, depth: usize) {
        if let Some(&start) = self.scope_starts.get(depth) {
            for (variable, old) in self.undo_log.drain(start..).rev() {
                self.current[variable] = old;
            }
        }
        self.scope_starts.truncate(depth);
        self.scope_starts.push(self.undo_log.len());
    }

    fn set(&mut self, variable: usize, value: Value) {
        self.undo_log.push((variable, self.current[variable]));
        self.current[variable] = value;
    }
}

/// Erases those of `phis` that only others of them use.
fn erase_dead_phis(body: &mut Body, phis: &[InstId]) {
    let mut dead = EntitySet::new();
    dead.extend(phis.iter().copied());
    let mut worklist = phis.to_vec();
    worklist.retain(|&phi| body.users(phi).any(|user| !dead.contains(user)));
    while let Some(live) = worklist.pop() {
        if dead.contains(live) {
            dead.remove(live);
            worklist.extend(
                body.operands(live)
                    .iter()
                    .filter_map(|value| value.as_inst()),
            );
        }
    }
    for &phi in phis {
        if dead.contains(phi) {
            body.erase(phi);
        }
    }
}

//! `gvn`: replaces an instruction by an equal one that dominates it, and a load of a thread's own
//! memory by the value that was just stored there.
//!
//! Unlike `early-cse`, it follows each class of memory on its own, and through branches and loops
//! that do not write it. It also merges equal phis, and knows a condition inside the arms of its
//! branch. Convergent operations are never merged.
//!
//! ```text
//! x = In[i];                       x = In[i];
//! if (c) Out[0] = c ? x : 0;  →    if (c) Out[0] = x;
//! y = In[i];                       y = x;
//! ```

use dxil::analysis::effects::{Behavior, Effects, Memory};
use dxil::shader_info::CompileFlags;
use ir::cfg::Cfg;
use ir::{BlockId, Builder, InstId, Module, Op, Opcodes, SecondaryMap, TypeId, Value};
use rustc_hash::FxHashMap;
use source::Result;

use crate::diamonds::Fork;
use crate::value_table::{Generation, TIMELESS, UNCHANGING, ValueTable};

/// What other threads write. A loop may wait for them, and a wave operation may order them.
const SHARED: Memory = Memory::UAV.union(Memory::GROUPSHARED);

/// For each class of memory, by its bit, the generation of its contents.
type Generations = [Generation; u8::BITS as usize];

pub fn run(module: &mut Module) -> Result<()> {
    let effects = Effects::of(module);
    let views_may_alias = CompileFlags::of(module).resources_may_alias;
    module.edit_bodies(&mut |builder| {
        let cfg = builder.body.cfg();
        let mut numbering = Numbering {
            effects: &effects,
            cfg: &cfg,
            views_may_alias,
            table: ValueTable::default(),
            present: Generations::default(),
            latest: TIMELESS,
            stored: FxHashMap::default(),
            conditions: FxHashMap::default(),
        };
        numbering.visit_blocks(builder);
        Ok(())
    })
}

struct Numbering<'a> {
    effects: &'a Effects,
    cfg: &'a Cfg,
    views_may_alias: bool,
    table: ValueTable,
    present: Generations,
    latest: Generation,
    /// The pointer and the value of the store that began a generation of private memory.
    stored: FxHashMap<Generation, (Value, Value)>,
    /// For a condition, the last arm that was entered on it, and its value there.
    conditions: FxHashMap<Value, (BlockId, Value)>,
}

impl Numbering<'_> {
    fn visit_blocks(&mut self, builder: &mut Builder) {
        let cfg = self.cfg;
        let written_in_loop = self.written_in_loops(builder);
        let is_reducible = cfg.irreducible_edge().is_none();
        let mut at_end = SecondaryMap::<BlockId, Generations>::new();
        for &block in cfg.dominators().pre_order() {
            let is_header = !cfg.retreating_predecessors(block).is_empty();
            let mut entering = cfg
                .predecessors(block)
                .iter()
                .filter(|&&source| !cfg.dominators().dominates(block, source));
            self.present = entering
                .next()
                .map(|&first| at_end[first])
                .unwrap_or_default();
            let mut changed = entering.fold(Memory::empty(), |changed, &source| {
                changed | differing(&self.present, &at_end[source])
            });
            if !is_reducible {
                changed = Memory::all();
            } else if is_header {
                changed |= written_in_loop[block].unwrap_or(Memory::empty()) | SHARED;
            }
            self.renew(changed);
            self.learn_condition(builder, block);

            let mut cursor = builder.body.first_inst(block);
            while let Some(inst) = builder.body.step(&mut cursor) {
                self.visit(builder, block, inst);
            }
            at_end[block] = self.present;
        }
    }

    /// For each loop's header, the memory that the loop writes.
    fn written_in_loops(&self, builder: &Builder) -> SecondaryMap<BlockId, Option<Memory>> {
        let mut written = SecondaryMap::<BlockId, Option<Memory>>::new();
        if !self.cfg.has_cycle() {
            return written;
        }
        let loops = self.cfg.loops();
        for &block in self.cfg.reverse_post_order().iter().rev() {
            if loops.innermost(block).is_none() {
                continue;
            }
            let mut memory = written[block].unwrap_or(Memory::empty());
            for inst in builder.body.block_insts(block) {
                memory |= self.changed_by(self.effects.of_inst(builder.module, builder.body, inst));
            }
            written[block] = Some(memory);
            if let Some(header) = loops.parent(block) {
                *written[header].get_or_insert(memory) |= memory;
            }
        }
        written
    }

    fn changed_by(&self, behavior: Behavior) -> Memory {
        let mut changed = behavior.writes - UNCHANGING - Memory::SRV;
        if behavior.is_convergent {
            changed |= SHARED;
        }
        if self.views_may_alias && changed.contains(Memory::UAV) {
            changed |= Memory::SRV;
        }
        changed
    }

    fn renew(&mut self, memory: Memory) {
        self.latest += 1;
        for class in classes(memory) {
            self.present[class] = self.latest;
        }
    }

    /// It differs between an instruction and one that it dominates if `memory` may change between.
    fn generation_of(&self, memory: Memory) -> Generation {
        let generations = classes(memory - UNCHANGING).map(|class| self.present[class]);
        generations.max().unwrap_or(TIMELESS)
    }

    fn learn_condition(&mut self, builder: &mut Builder, block: BlockId) {
        if let &[source] = self.cfg.predecessors(block)
            && let Some(fork) = Fork::of(builder.body, source)
            && fork.condition.as_const().is_none()
        {
            let known = builder.int(TypeId::I1, (fork.then == block).into());
            self.conditions.insert(fork.condition, (block, known));
        }
    }

    /// Gives a branch or a select its condition's value, if a branch above has decided it.
    fn use_condition(&self, builder: &mut Builder, block: BlockId, inst: InstId) {
        if let Some(&(arm, known)) = self.conditions.get(&builder.body.operand(inst, 0))
            && self.cfg.dominators().dominates(arm, block)
        {
            builder.body.set_operand(inst, 0, known);
        }
    }

    fn visit(&mut self, builder: &mut Builder, block: BlockId, inst: InstId) {
        if let Op::Br | Op::Select = builder.body[inst].op {
            self.use_condition(builder, block, inst);
        }
        let Builder { module, body, .. } = builder;
        if body.is(inst, Opcodes::ALLOCA) {
            return;
        }
        let behavior = self.effects.of_inst(module, body, inst);
        if behavior.has_side_effects() || behavior.is_convergent {
            self.renew(self.changed_by(behavior));
            if let (Op::Store { .. }, &[value, pointer]) = (body[inst].op, body.operands(inst))
                && behavior.writes == Memory::PRIVATE
            {
                self.stored.insert(self.latest, (pointer, value));
            }
            return;
        }
        let generation = match body[inst].op {
            // Phis are equal only within one block.
            Op::Phi => block.index() as Generation,
            _ => self.generation_of(behavior.reads),
        };
        if let (Op::Load { .. }, &[pointer]) = (body[inst].op, body.operands(inst))
            && let Some(&(stored_at, value)) = self.stored.get(&generation)
            && stored_at == pointer
            && body.type_of(module, value) == body[inst].ty
        {
            body.replace(inst, value);
        } else {
            self.table
                .reuse(body, self.cfg.dominators(), inst, generation);
        }
    }
}

/// The numbers of the bits of `memory`.
fn classes(memory: Memory) -> impl Iterator<Item = usize> {
    memory
        .iter()
        .map(|class| class.bits().trailing_zeros() as usize)
}

fn differing(these: &Generations, those: &Generations) -> Memory {
    let differs = |&class: &Memory| classes(class).any(|number| these[number] != those[number]);
    Memory::all().iter().filter(differs).collect()
}

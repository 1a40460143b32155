//! `early-cse`: replaces an instruction by an equal one that dominates it.
//!
//! It works on intrinsics and on DXIL operations, handle creation and cbuffer rows among them. A
//! read is reused until anything may have been written, or paths meet. Convergent operations are
//! never merged.
//!
//! ```text
//! %a = add i32 %x, %y           %a = add i32 %x, %y
//! %b = add i32 %y, %x      →    %c = mul i32 %a, %a
//! %c = mul i32 %a, %b
//! ```

use std::hash::BuildHasher;

use dxil::analysis::effects::{Effects, Memory};
use hashbrown::HashTable;
use ir::{BlockId, Body, Builder, InstId, Module, Op, Opcodes, SecondaryMap};
use rustc_hash::FxBuildHasher;
use source::Result;

/// Numbers a stretch of code in which memory does not change.
type Generation = u32;

/// The generation of a result that no write can change.
const TIMELESS: Generation = 0;

/// The memory whose reads are reused across writes.
const UNCHANGING: Memory = Memory::CONSTANT.union(Memory::INPUT);

pub fn run(module: &mut Module) -> Result<()> {
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        merge_equals(builder, &effects);
        Ok(())
    })
}

fn merge_equals(builder: &mut Builder, effects: &Effects) {
    let Builder { module, body, .. } = builder;
    let cfg = body.cfg();
    let dominators = cfg.dominators();
    let mut table = ValueTable::default();
    let mut generation_at_end = SecondaryMap::<BlockId, Generation>::new();
    let mut latest_generation = TIMELESS;
    let mut new_generation = || {
        latest_generation += 1;
        latest_generation
    };
    for &block in dominators.pre_order() {
        let mut generation = match cfg.predecessors(block) {
            &[only] => generation_at_end[only],
            _ => new_generation(),
        };
        let mut cursor = body.first_inst(block);
        while let Some(inst) = body.step(&mut cursor) {
            if body.is(inst, Opcodes::PHI | Opcodes::ALLOCA | Opcodes::TERMINATOR) {
                continue;
            }
            let behavior = effects.of_inst(module, body, inst);
            if behavior.has_side_effects() {
                generation = new_generation();
                continue;
            }
            if behavior.is_convergent {
                continue;
            }
            let latest = if UNCHANGING.contains(behavior.reads) {
                table.latest_equal(body, inst, TIMELESS)
            } else {
                table.latest_equal(body, inst, generation)
            };
            let is_available = *latest != inst
                && body
                    .block_of(*latest)
                    .is_some_and(|home| dominators.dominates(home, block));
            if is_available {
                body.set_flags(*latest, body[*latest].flags & body[inst].flags);
                body.replace(inst, *latest);
            } else {
                // In pre-order, a block that does not dominate this one dominates no later one.
                *latest = inst;
            }
        }
        generation_at_end[block] = generation;
    }
}

/// The latest instruction that computes each value.
#[derive(Default)]
struct ValueTable {
    entries: HashTable<Entry>,
}

struct Entry {
    hash: u64,
    generation: Generation,
    latest: InstId,
}

impl ValueTable {
    /// The latest instruction that equals `inst` in this generation. If there is none, `inst`
    /// becomes it.
    fn latest_equal(&mut self, body: &Body, inst: InstId, generation: Generation) -> &mut InstId {
        let op = body[inst].op;
        let hash = match *body.operands(inst) {
            // The operands of a commutative operation must hash alike in both orders.
            [a, b] => FxBuildHasher.hash_one((op, generation, a.min(b), a.max(b))),
            ref operands => FxBuildHasher.hash_one((op, generation, operands)),
        };
        let is_equal =
            |entry: &Entry| entry.generation == generation && are_equal(body, entry.latest, inst);
        let new = Entry {
            hash,
            generation,
            latest: inst,
        };
        let entry = self.entries.entry(hash, is_equal, |entry| entry.hash);
        &mut entry.or_insert(new).into_mut().latest
    }
}

fn are_equal(body: &Body, first: InstId, second: InstId) -> bool {
    let op = body[first].op;
    if op != body[second].op || body[first].ty != body[second].ty {
        return false;
    }
    // Attachments on a load only describe memory, but `dx.precise` and `dx.nonuniform` change what
    // is computed.
    if body[first].attachments != body[second].attachments && !matches!(op, Op::Load { .. }) {
        return false;
    }
    match (op, body.operands(first), body.operands(second)) {
        (Op::Binary(op), [a, b], [c, d]) if op.is_commutative() && a == d && b == c => true,
        (_, these, those) => these == those,
    }
}

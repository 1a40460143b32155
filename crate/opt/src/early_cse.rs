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

use dxil::analysis::effects::Effects;
use ir::{BlockId, Builder, Module, Opcodes, SecondaryMap};
use source::Result;

use crate::value_table::{Generation, TIMELESS, UNCHANGING, ValueTable};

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
            if UNCHANGING.contains(behavior.reads) {
                table.reuse(body, dominators, inst, TIMELESS);
            } else {
                table.reuse(body, dominators, inst, generation);
            }
        }
        generation_at_end[block] = generation;
    }
}

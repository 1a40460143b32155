//! `dse`: erases a store to a thread's own memory that a later one in its block overwrites unread.
//!
//! It knows places by their pointers, so it does best after `gvn`. `dce` erases the stores to a
//! local that is never read.
//!
//! ```text
//! store i32 0, ptr %p
//! store i32 %x, ptr %p    →    store i32 %x, ptr %p
//! ```

use dxil::analysis::effects::{Effects, Memory};
use ir::{BlockId, Builder, Module, Op, Opcodes};
use rustc_hash::FxHashSet;
use source::Result;

pub fn run(module: &mut Module) -> Result<()> {
    let has_stores = module
        .bodies()
        .any(|(_, body)| body.insts_of(Opcodes::STORE).next().is_some());
    if !has_stores {
        return Ok(());
    }
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        for block in builder.body.blocks().collect::<Vec<_>>() {
            erase_overwritten(builder, &effects, block);
        }
        Ok(())
    })
}

fn erase_overwritten(builder: &mut Builder, effects: &Effects, block: BlockId) {
    let Builder { module, body, .. } = builder;
    // Each pointer and type that is stored further down, before any read.
    let mut overwritten = FxHashSet::default();
    let mut cursor = body.last_inst(block);
    while let Some(inst) = cursor {
        cursor = body.previous_inst(inst);
        let behavior = effects.of_inst(module, body, inst);
        if behavior.reads.contains(Memory::PRIVATE) {
            overwritten = FxHashSet::default();
        } else if let (Op::Store { .. }, &[value, pointer]) = (body[inst].op, body.operands(inst))
            && behavior.writes == Memory::PRIVATE
            && !overwritten.insert((pointer, body.type_of(module, value)))
        {
            body.erase(inst);
        }
    }
}

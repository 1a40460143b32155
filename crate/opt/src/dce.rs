//! `dce`: erases each instruction that no side effect depends on.
//!
//! Everything is dead until it is found to be needed, so cycles of phis go too, and so does a local
//! variable that is only written. Blocks and branches stay.
//!
//! ```text
//! %a = alloca i32
//! %x = add i32 %n, 1       →    ret void
//! store i32 %x, ptr %a
//! ret void
//! ```

use dxil::analysis::effects::Effects;
use ir::{Body, Builder, EntitySet, Flags, InstId, Module, Op, Use};
use source::Result;

pub fn run(module: &mut Module) -> Result<()> {
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        erase_dead(builder, &effects);
        Ok(())
    })
}

/// Runs the pass on one function.
pub fn erase_dead(builder: &mut Builder, effects: &Effects) {
    let Builder { module, body, .. } = builder;
    let local_stores = local_stores(body);
    let insts = body.inst_list();
    let mut worklist = insts.clone();
    worklist.retain(|&inst| {
        !local_stores.contains(inst) && effects.of_inst(module, body, inst).has_side_effects()
    });
    let mut live = EntitySet::with_capacity(body.inst_count());
    while let Some(inst) = worklist.pop() {
        if !live.insert(inst) {
            continue;
        }
        worklist.extend(
            body.operands(inst)
                .iter()
                .filter_map(|operand| operand.as_inst()),
        );
        if let Op::Alloca { .. } = body[inst].op {
            worklist.extend(stores_into(body, inst));
        }
    }
    for inst in insts {
        if !live.contains(inst) {
            body.erase(inst);
        }
    }
}

/// The stores that are needed only if their variable is.
pub(crate) fn local_stores(body: &Body) -> EntitySet<InstId> {
    let mut stores = EntitySet::new();
    if let Some(entry) = body.entry_block() {
        for inst in body.block_insts(entry) {
            if let Op::Alloca { .. } = body[inst].op {
                stores.extend(stores_into(body, inst));
            }
        }
    }
    stores
}

/// The plain stores to a variable, directly or through GEPs.
pub(crate) fn stores_into(body: &Body, alloca: InstId) -> Vec<InstId> {
    let mut stores = Vec::new();
    let mut pointers = vec![alloca];
    while let Some(pointer) = pointers.pop() {
        for Use { user, index } in body.uses(pointer) {
            let is_volatile = body[user].flags.contains(Flags::VOLATILE);
            match (body[user].op, index) {
                (Op::Gep { .. }, 0) => pointers.push(user),
                (Op::Store { .. }, 1) if !is_volatile => stores.push(user),
                _ => {}
            }
        }
    }
    stores
}

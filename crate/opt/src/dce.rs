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
    let body = &*builder.body;
    let live = mark_live(body, side_effects(builder, effects), |_, _| {});
    let dead: Vec<_> = body.insts().filter(|&inst| !live.contains(inst)).collect();
    for inst in dead {
        builder.body.erase(inst);
    }
}

/// The instructions that are needed for their own sake. Terminators are among them.
pub(crate) fn side_effects(builder: &Builder, effects: &Effects) -> Vec<InstId> {
    let Builder { module, body, .. } = builder;
    let local_stores = local_stores(body);
    body.insts()
        .filter(|&inst| effects.of_inst(module, body, inst).has_side_effects())
        .filter(|&inst| !local_stores.contains(inst))
        .collect()
}

/// The `roots`, and all that they need. `add_needs` may name more that an instruction needs.
pub(crate) fn mark_live(
    body: &Body,
    roots: Vec<InstId>,
    mut add_needs: impl FnMut(InstId, &mut Vec<InstId>),
) -> EntitySet<InstId> {
    let mut worklist = roots;
    let mut live = EntitySet::with_capacity(body.inst_count());
    while let Some(inst) = worklist.pop() {
        if !live.insert(inst) {
            continue;
        }
        for operand in body.operands(inst) {
            if let Some(needed) = operand.as_inst()
                && !live.contains(needed)
            {
                worklist.push(needed);
            }
        }
        if let Op::Alloca { .. } = body[inst].op {
            worklist.extend(stores_into(body, inst));
        }
        add_needs(inst, &mut worklist);
    }
    live
}

/// The stores that are needed only if their variable is.
fn local_stores(body: &Body) -> EntitySet<InstId> {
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
fn stores_into(body: &Body, alloca: InstId) -> Vec<InstId> {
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

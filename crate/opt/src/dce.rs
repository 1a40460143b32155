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
use dxil::analysis::intrinsics::Effect;
use ir::*;
use source::Result;

pub fn run(module: &mut Module) -> Result<()> {
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        erase_dead(builder, &effects);
        Ok(())
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unneeded,
    /// A store that is needed only if its variable is.
    LocalStore,
    Needed,
}

pub fn erase_dead(Builder { module, body, .. }: &mut Builder, effects: &Effects) {
    let mut states = vec![State::Unneeded; body.inst_count()];
    for inst in body
        .entry_block()
        .iter()
        .flat_map(|&entry| body.block_insts(entry))
    {
        if let Op::Alloca { .. } = body[inst].op {
            stores_into(body, inst)
                .iter()
                .for_each(|store| states[store.index()] = State::LocalStore);
        }
    }

    // Operands are mostly older than their users, so one walk down the ids does nearly all the
    // marking.
    let (mut passed, mut suspects) = (Vec::new(), Vec::new());
    for cursor in (0..body.inst_count())
        .rev()
        .map(InstId::new)
        .filter(|&inst| body.block_of(inst).is_some())
    {
        match states[cursor.index()] {
            State::Needed => {}
            State::Unneeded if effects.of_inst(module, body, cursor) == Effect::Write => {
                states[cursor.index()] = State::Needed;
            }
            _ => {
                suspects.push(cursor);
                continue;
            }
        }
        let mut next = Some(cursor);
        while let Some(inst) = next {
            let mut need = |needed: InstId| {
                if needed > cursor && states[needed.index()] != State::Needed {
                    passed.push(needed);
                }
                states[needed.index()] = State::Needed;
            };
            body.operands(inst)
                .iter()
                .filter_map(|operand| operand.as_inst())
                .for_each(&mut need);
            if let Op::Alloca { .. } = body[inst].op {
                stores_into(body, inst).into_iter().for_each(need);
            }
            next = passed.pop();
        }
    }
    suspects
        .into_iter()
        .filter(|inst| states[inst.index()] != State::Needed)
        .for_each(|inst| body.erase(inst));
}

/// The plain stores to a variable, directly or through GEPs.
fn stores_into(body: &Body, alloca: InstId) -> Vec<InstId> {
    let (mut stores, mut pointers) = (Vec::new(), vec![alloca]);
    while let Some(pointer) = pointers.pop() {
        for Use { user, index } in body.uses(pointer) {
            match (body[user].op, index) {
                (Op::Gep { .. }, 0) => pointers.push(user),
                (Op::Store { .. }, 1) if !body[user].flags.contains(Flags::VOLATILE) => {
                    stores.push(user)
                }
                _ => {}
            }
        }
    }
    stores
}

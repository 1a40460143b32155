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

use dxil::analysis::effects::Effects;
use dxil::analysis::intrinsics::Effect;
use hashbrown::HashTable;
use ir::*;
use rustc_hash::FxBuildHasher;
use source::Result;

pub fn run(module: &mut Module) -> Result<()> {
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        merge_equals(builder, &effects);
        Ok(())
    })
}

/// Names a stretch of code in which memory does not change. 0 is for what reads none.
type Epoch = u32;

fn merge_equals(Builder { module, body, .. }: &mut Builder, effects: &Effects) {
    let cfg = body.cfg();
    let dominators = cfg.dominators();
    let mut seen = ValueTable::default();
    let (mut final_epochs, mut last_epoch) = (vec![0; body.block_count()], 0);
    let mut new_epoch = || {
        last_epoch += 1;
        last_epoch
    };
    for &block in dominators.pre_order() {
        let mut epoch = if let [only] = cfg.predecessors(block) {
            final_epochs[only.index()]
        } else {
            new_epoch()
        };
        let mut cursor = body.first_inst(block);
        while let Some(inst) = body.step(&mut cursor) {
            if body.is(inst, Opcodes::PHI | Opcodes::ALLOCA | Opcodes::TERMINATOR) {
                continue;
            }
            let earlier = match effects.of_inst(module, body, inst) {
                Effect::Pure => seen.place_of(body, inst, 0),
                Effect::Read => seen.place_of(body, inst, epoch),
                Effect::Write => {
                    epoch = new_epoch();
                    continue;
                }
                _ => continue,
            };
            // In this order of blocks, one that does not dominate this block dominates none that
            // follows.
            match earlier.filter(|&earlier| {
                body.block_of(earlier)
                    .is_some_and(|at| dominators.dominates(at, block))
            }) {
                Some(earlier) => {
                    body.set_flags(earlier, body[earlier].flags & body[inst].flags);
                    body.replace(inst, earlier);
                }
                None => *earlier = Some(inst),
            }
        }
        final_epochs[block.index()] = epoch;
    }
}

/// The latest instruction of each kind.
#[derive(Default)]
struct ValueTable {
    entries: HashTable<Entry>,
}

struct Entry {
    hash: u64,
    epoch: Epoch,
    latest: Option<InstId>,
}

impl ValueTable {
    /// Where the latest instruction that equals `inst` in this epoch is kept.
    fn place_of(&mut self, body: &Body, inst: InstId, epoch: Epoch) -> &mut Option<InstId> {
        let op = body[inst].op;
        let hash = match *body.operands(inst) {
            [left, right] => FxBuildHasher.hash_one((op, epoch, left.min(right), left.max(right))),
            ref operands => FxBuildHasher.hash_one((op, epoch, operands)),
        };
        let is_equal = |entry: &Entry| {
            entry.epoch == epoch
                && entry
                    .latest
                    .is_some_and(|other| are_equal(body, other, inst))
        };
        let entry = self.entries.entry(hash, is_equal, |entry| entry.hash);
        &mut entry
            .or_insert(Entry {
                hash,
                epoch,
                latest: None,
            })
            .into_mut()
            .latest
    }
}

#[inline]
fn are_equal(body: &Body, first: InstId, second: InstId) -> bool {
    let (one, other) = (&body[first], &body[second]);
    // Attachments on a load only describe memory, but `dx.precise` and `dx.nonuniform` change what
    // is computed.
    let hints_agree =
        || body[first].attachments == body[second].attachments || matches!(one.op, Op::Load { .. });
    let operands_agree = || match (one.op, body.operands(first), body.operands(second)) {
        (Op::Binary(op), [a, b], [c, d]) if op.is_commutative() && (a, b) == (d, c) => true,
        (_, these, those) => these == those,
    };
    one.op == other.op && one.ty == other.ty && operands_agree() && hints_agree()
}

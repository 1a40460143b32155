//! Copies a loop's first rounds in front of it.

use rustc_hash::{FxHashMap, FxHashSet};

use ir::*;

/// `blocks` are those of the loop, header first. What it computes for later code is left in locals,
/// for `sroa`.
pub fn rounds(builder: &mut Builder, blocks: &[BlockId], count: usize) {
    let inside: FxHashSet<Value> = blocks.iter().map(|&block| block.into()).collect();
    for inst in instructions(builder.body, blocks) {
        pass_out_through_local(builder, inst, &inside);
    }
    (0..count).for_each(|_| peel(builder, blocks, &inside));
}

fn instructions(body: &Body, blocks: &[BlockId]) -> Vec<InstId> {
    blocks
        .iter()
        .flat_map(|&block| body.block_insts(block))
        .collect()
}

/// A use after the loop must see whichever copy of `inst` ran last.
fn pass_out_through_local(builder: &mut Builder, inst: InstId, inside: &FxHashSet<Value>) {
    let body = &*builder.body;
    let reading_block = |Use { user, index }| match body[user].op {
        Op::Phi => body.operand(user, index + 1).as_block(),
        _ => body.block_of(user),
    };
    let later: Vec<_> = body
        .uses(inst)
        .filter_map(|found| Some((found, reading_block(found)?)))
        .filter(|(_, block)| !inside.contains(&(*block).into()))
        .collect();
    if later.is_empty() {
        return;
    }
    let ty = body[inst].ty;
    let local = builder.before(inst).alloca(ty);
    builder.after(inst).store(inst.into(), local);
    // Every edge from one block must give a phi the same value.
    let mut on_edges = FxHashMap::default();
    for (Use { user, index }, block) in later {
        let value = match builder.body[user].op {
            Op::Phi => *on_edges.entry(block).or_insert_with(|| {
                builder
                    .at(builder.body.before_terminator(block))
                    .load(ty, local)
            }),
            _ => builder.before(user).load(ty, local),
        };
        builder.body.set_operand(user, index, value);
    }
}

fn peel(builder: &mut Builder, blocks: &[BlockId], inside: &FxHashSet<Value>) {
    let (header, originals) = (blocks[0], instructions(builder.body, blocks));
    let is_inside = |body: &Body, inst| {
        body.block_of(inst)
            .is_some_and(|block| inside.contains(&block.into()))
    };
    let entries: Vec<_> = builder
        .body
        .uses(header)
        .filter(|found| {
            builder.body[found.user].op != Op::Phi && !is_inside(builder.body, found.user)
        })
        .collect();
    let Some(mut previous) = entries
        .first()
        .and_then(|entry| builder.body.block_of(entry.user))
    else {
        return;
    };

    let mut copies = FxHashMap::<Value, Value>::default();
    for &block in blocks {
        previous = builder.body.add_block_after(previous);
        copies.insert(block.into(), previous.into());
        for original in instructions(builder.body, &[block]) {
            let Inst {
                op,
                ty,
                flags,
                span,
                attachments,
                ..
            } = builder.body[original];
            builder.span = span;
            let copy = builder
                .at(Position::End(previous))
                .insert(op, ty, flags, &[]);
            // A copy is no loop, so it has no use for a loop's hints.
            let is_latch =
                op.is_terminator() && builder.body.operands(original).contains(&header.into());
            builder.body.set_attachments(
                copy,
                if is_latch {
                    AttachmentsId::NONE
                } else {
                    attachments
                },
            );
            copies.insert(original.into(), copy.into());
        }
    }

    let body = &mut *builder.body;
    let copy_of = |value: Value| copies.get(&value).copied().unwrap_or(value);
    let is_exit_phi = |&user: &InstId| body[user].op == Op::Phi && !is_inside(body, user);
    let mut exit_phis: Vec<_> = blocks
        .iter()
        .flat_map(|&block| body.users(block))
        .filter(is_exit_phi)
        .collect();
    exit_phis.sort_unstable();
    exit_phis.dedup();
    for original in originals {
        let Some(copy) = copy_of(original.into()).as_inst() else {
            continue;
        };
        if body[original].op == Op::Phi && body.block_of(original) == Some(header) {
            // The copy takes the edges from outside, and the loop is now entered from the copy's
            // latches.
            let (mut back, entering) = edges(body, original, inside);
            back.extend(back.clone().into_iter().map(copy_of));
            body.set_operands(original, &back);
            body.set_operands(copy, &entering);
        } else {
            let goes_on =
                |value: Value| body[original].op.is_terminator() && value == header.into();
            let operands: Values = body
                .operands(original)
                .iter()
                .map(|&value| {
                    if goes_on(value) {
                        value
                    } else {
                        copy_of(value)
                    }
                })
                .collect();
            body.set_operands(copy, &operands);
        }
    }
    for phi in exit_phis {
        let leaving: Values = edges(body, phi, inside)
            .0
            .into_iter()
            .map(copy_of)
            .collect();
        body.append_operands(phi, &leaving);
    }
    entries
        .iter()
        .for_each(|entry| body.set_operand(entry.user, entry.index, copy_of(header.into())));
}

/// A phi's operands for the edges from inside the loop, and for the others.
fn edges(body: &Body, phi: InstId, inside: &FxHashSet<Value>) -> (Values, Values) {
    let mut sides = (Values::new(), Values::new());
    for edge in body.operands(phi).chunks_exact(2) {
        if inside.contains(&edge[1]) {
            &mut sides.0
        } else {
            &mut sides.1
        }
        .extend_from_slice(edge);
    }
    sides
}

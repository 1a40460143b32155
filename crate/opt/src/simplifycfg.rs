//! `simplifycfg`: folds branches that can go only one way, removes unreachable and empty blocks,
//! joins blocks that follow one another, and turns a branch around a little arithmetic into
//! selects.
//!
//! No call or memory access changes the set of lanes that run it together, a branch with a hint
//! stays a branch, and the blocks where lanes meet before a loop's header stay.
//!
//! ```text
//!   br i1 %c, label %then, label %join
//! then:
//!   br label %join                             →    %x = select i1 %c, i32 1, i32 2
//! join:
//!   %x = phi i32 [ 1, %then ], [ 2, %entry ]
//! ```

use dxil::analysis::effects::Effects;
use ir::{BinaryOp, BlockId, Body, Builder, EntitySet, InstId, Module, Op, Position};
use source::Result;

use crate::diamonds::{Allowance, Diamond};
use crate::edges::{LostEdges, certain_target, has_hint, jump_from, only_predecessor};

/// Each iteration takes one level off a nest of small branches.
const MAX_ITERATIONS: usize = 4;
/// The instructions of one arm that may run whichever way the branch goes.
const MAX_SPECULATED: usize = 2;
/// The selects that may stand in for one branch.
const MAX_SELECTS: usize = 4;

pub fn run(module: &mut Module) -> Result<()> {
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        for _ in 0..MAX_ITERATIONS {
            if !simplify(builder, &effects) {
                break;
            }
        }
        Ok(())
    })
}

/// Tries each rule on each block, and tells whether any applied.
fn simplify(builder: &mut Builder, effects: &Effects) -> bool {
    let mut has_changed = false;
    let mut lost = LostEdges::new(builder.body);
    for block in builder.body.blocks().collect::<Vec<_>>() {
        if let Some(target) = certain_target(builder.module, builder.body, block) {
            lost.jump(builder, block, target);
            has_changed = true;
        }
    }
    let order = lost.erase_unreachable(builder.body);
    for &block in &order {
        while absorb_successor(builder.body, block) || convert_to_selects(builder, effects, block) {
            has_changed = true;
        }
    }

    let headers = loop_headers(builder.body, &order);
    // Going from the end moves the edges into a chain of empty blocks only once.
    for &block in order.iter().skip(1).rev() {
        if !headers.contains(block) {
            has_changed |= bypass_if_empty(builder.body, block, &headers);
        }
    }
    has_changed
}

/// The targets of the edges that go back in `order`.
fn loop_headers(body: &Body, order: &[BlockId]) -> EntitySet<BlockId> {
    let mut visited = EntitySet::new();
    let mut headers = EntitySet::new();
    for &block in order {
        visited.insert(block);
        headers.extend(
            body.successors(block)
                .filter(|&target| visited.contains(target)),
        );
    }
    headers
}

/// Appends to `block` the block that it jumps to, if nothing else leads there.
pub(crate) fn absorb_successor(body: &mut Body, block: BlockId) -> bool {
    let Some((jump, next)) = jump_from(body, block) else {
        return false;
    };
    if next == block || only_predecessor(body, next).is_none() {
        return false;
    }
    body.erase(jump);
    while let Some(inst) = body.first_inst(next) {
        match body[inst].op {
            Op::Phi => body.replace(inst, body.operand(inst, 0)),
            _ => body.place_with_records(inst, Position::End(block)),
        }
    }
    body.replace_uses(next, block);
    body.unplace_block(next);
    true
}

/// Erases a block that only jumps, and leads its predecessors straight on.
fn bypass_if_empty(body: &mut Body, block: BlockId, headers: &EntitySet<BlockId>) -> bool {
    let Some((jump, target)) = jump_from(body, block) else {
        return false;
    };
    if body.first_inst(block) != Some(jump) || has_hint(body, jump) {
        return false;
    }
    if headers.contains(target) || body.phis(target).next().is_some() {
        let Some(source) = only_predecessor(body, block) else {
            return false;
        };
        // The phis can name the source only if it has no edge of its own to them.
        let can_take_edge = body.terminator(source).is_some_and(|branch| {
            body[branch].op == Op::Br && !body.operands(branch).contains(&target.into())
        });
        if !can_take_edge {
            return false;
        }
        body.rename_incoming_block(block, source);
    }
    body.skip_records(block, target);
    body.erase_block(block);
    body.replace_uses(block, target);
    true
}

fn is_cheap(op: Op) -> bool {
    match op {
        Op::Binary(BinaryOp::FDiv | BinaryOp::FRem) => false,
        Op::Binary(_)
        | Op::Cast(_)
        | Op::FNeg
        | Op::ICmp(_)
        | Op::FCmp(_)
        | Op::Select
        | Op::Freeze
        | Op::ExtractElement
        | Op::InsertElement
        | Op::ShuffleVector => true,
        _ => false,
    }
}

/// Turns the branch that ends `block` into selects, if its arms are small and no other edge leads
/// to their phis.
fn convert_to_selects(builder: &mut Builder, effects: &Effects, block: BlockId) -> bool {
    let body = &*builder.body;
    if body
        .terminator(block)
        .is_none_or(|branch| has_hint(body, branch))
    {
        return false;
    }
    let cost = |inst: InstId| {
        let can_speculate =
            is_cheap(body[inst].op) && effects.of_inst(builder.module, body, inst).is_speculatable;
        can_speculate.then_some(1)
    };
    let Some(diamond) = Diamond::find(
        body,
        block,
        &Allowance {
            total: MAX_SPECULATED,
            cost: &cost,
        },
    ) else {
        return false;
    };
    let has_two_edges = |phi| matches!(body.operands(phi), [_, _, _, _]);
    if !diamond.has_few_phis(builder, MAX_SELECTS, has_two_edges) {
        return false;
    }
    diamond.flatten(builder);
    true
}

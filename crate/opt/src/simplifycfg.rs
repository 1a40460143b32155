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
use ir::{
    AttachmentsId, BinaryOp, BlockId, Body, Builder, EntitySet, InstId, Module, Op, Position, Value,
};
use source::Result;

use crate::edges::{LostEdges, certain_target};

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

fn only_predecessor(body: &Body, block: BlockId) -> Option<BlockId> {
    let mut sources = body.predecessors(block);
    let first = sources.next()?;
    sources.next().is_none().then_some(first)
}

fn has_hint(body: &Body, branch: InstId) -> bool {
    body[branch].attachments != AttachmentsId::NONE
}

/// The unconditional branch that ends `block`, and its target.
fn jump_from(body: &Body, block: BlockId) -> Option<(InstId, BlockId)> {
    let terminator = body.terminator(block)?;
    let [target] = body.operands(terminator) else {
        return None;
    };
    Some((terminator, target.as_block()?))
}

/// Appends to `block` the block that it jumps to, if nothing else leads there.
fn absorb_successor(body: &mut Body, block: BlockId) -> bool {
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
            _ => body.place(inst, Position::End(block)),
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

/// Where `arm` leads, if it can be run whichever way its one predecessor goes.
fn past_small_arm(builder: &Builder, effects: &Effects, arm: BlockId) -> Option<BlockId> {
    let body = &*builder.body;
    let (jump, target) = jump_from(body, arm)?;
    let can_speculate = |inst: InstId| {
        is_cheap(body[inst].op) && effects.of_inst(builder.module, body, inst).is_speculatable
    };
    let mut first_insts = body.block_insts(arm).take(MAX_SPECULATED + 1);
    let is_small = first_insts.find(|&inst| !can_speculate(inst)) == Some(jump);
    (is_small && !has_hint(body, jump) && only_predecessor(body, arm).is_some()).then_some(target)
}

/// A branch whose arms are small and meet at once. One of the arms may be the join itself.
struct Diamond {
    branch: InstId,
    condition: Value,
    then: BlockId,
    otherwise: BlockId,
    join: BlockId,
    phis: Vec<InstId>,
}

fn find_diamond(builder: &Builder, effects: &Effects, block: BlockId) -> Option<Diamond> {
    let body = &*builder.body;
    let branch = body.terminator(block)?;
    let (Op::Br, &[condition, then, otherwise]) = (body[branch].op, body.operands(branch)) else {
        return None;
    };
    if has_hint(body, branch) {
        return None;
    }
    let then = then.as_block()?;
    let otherwise = otherwise.as_block()?;
    let past_then = past_small_arm(builder, effects, then);
    let past_otherwise = past_small_arm(builder, effects, otherwise);
    let join = match past_then {
        Some(join) if join == otherwise || past_otherwise == Some(join) => join,
        _ if past_otherwise == Some(then) => then,
        _ => return None,
    };

    let types = &builder.module.types;
    let can_select = |&phi: &InstId| {
        let is_number = types.scalar_bits(types.scalar(body[phi].ty)).is_some();
        is_number && matches!(body.operands(phi), [_, _, _, _])
    };
    let phis: Vec<_> = body.phis(join).take(MAX_SELECTS + 1).collect();
    if phis.len() > MAX_SELECTS || !phis.iter().all(can_select) {
        return None;
    }
    Some(Diamond {
        branch,
        condition,
        then,
        otherwise,
        join,
        phis,
    })
}

/// Runs both arms of the branch that ends `block`, and picks their results with selects.
fn convert_to_selects(builder: &mut Builder, effects: &Effects, block: BlockId) -> bool {
    let Some(diamond) = find_diamond(builder, effects, block) else {
        return false;
    };
    let Diamond { branch, join, .. } = diamond;
    let mut arms = vec![diamond.then, diamond.otherwise];
    arms.retain(|&arm| arm != join);
    for &arm in &arms {
        while let Some(inst) = builder.body.first_inst(arm)
            && builder.body[inst].op != Op::Br
        {
            builder.body.place(inst, Position::Before(branch));
        }
    }
    let true_source = if diamond.then == join {
        block
    } else {
        diamond.then
    };
    for phi in diamond.phis {
        let &[first, first_source, second, _] = builder.body.operands(phi) else {
            continue;
        };
        builder.before(phi).at(Position::Before(branch));
        let select = if first_source == true_source.into() {
            builder.select(diamond.condition, first, second)
        } else {
            builder.select(diamond.condition, second, first)
        };
        builder.replace(phi, select);
    }
    builder.body.set_operands(branch, &[join.into()]);
    for arm in arms {
        builder.body.erase_block(arm);
    }
    true
}

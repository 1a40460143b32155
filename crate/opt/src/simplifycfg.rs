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

use super::edges::{LostEdges, certain_target};
use ir::*;
use source::Result;

/// Each round takes one level off a nest of small branches.
const ROUNDS: usize = 4;
/// The instructions of one arm that may run whichever way the branch goes.
const SPECULATED_INSTRUCTIONS: usize = 2;
/// The selects that may stand in for one branch.
const SELECTS: usize = 4;

pub fn run(module: &mut Module) -> Result<()> {
    module.edit_bodies(&mut |builder| {
        let mut lost = LostEdges::new(builder.body);
        for _ in 0..ROUNDS {
            if !simplify(builder, &mut lost) {
                break;
            }
        }
        Ok(())
    })
}

/// Whether it changed anything.
fn simplify(builder: &mut Builder, lost: &mut LostEdges) -> bool {
    let mut has_changed = false;
    for block in builder.body.blocks().collect::<Vec<_>>() {
        let terminator = builder.body.terminator(block);
        if let Some(target) =
            terminator.and_then(|inst| certain_target(builder.module, builder.body, inst))
        {
            lost.jump(builder, block, target);
            has_changed = true;
        }
    }
    let order = lost.erase_unreachable(builder.body);
    for &block in &order {
        while absorb_successor(builder.body, block) || branch_to_selects(builder, block).is_some() {
            has_changed = true;
        }
    }

    let mut is_passed = vec![false; builder.body.block_count()];
    let mut is_header = is_passed.clone();
    for &block in &order {
        is_passed[block.index()] = true;
        builder
            .body
            .successors(block)
            .for_each(|target| is_header[target.index()] |= is_passed[target.index()]);
    }
    // From the end, so that the edges into a chain of empty blocks move once.
    for &block in order
        .iter()
        .skip(1)
        .rev()
        .filter(|block| !is_header[block.index()])
    {
        has_changed |= bypass_empty(builder.body, block, &is_header).is_some();
    }
    has_changed
}

fn only_predecessor(body: &Body, block: BlockId) -> Option<BlockId> {
    let mut sources = body.predecessors(block);
    sources.next().filter(|_| sources.next().is_none())
}

/// The unconditional branch that ends `block`, and its target.
fn jump_from(body: &Body, block: BlockId) -> Option<(InstId, BlockId)> {
    let terminator = body.terminator(block)?;
    if let [target] = body.operands(terminator) {
        Some((terminator, target.as_block()?))
    } else {
        None
    }
}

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

fn bypass_empty(body: &mut Body, block: BlockId, is_header: &[bool]) -> Option<()> {
    let (jump, target) = jump_from(body, block)?;
    if body.first_inst(block) != Some(jump) || body[jump].attachments != AttachmentsId::NONE {
        return None;
    }
    if is_header[target.index()] || body.phis(target).next().is_some() {
        // The phis can take the source's name only if it has no edge of its own to them.
        let source = only_predecessor(body, block)?;
        body.terminator(source).filter(|&inst| {
            body[inst].op == Op::Br && !body.operands(inst).contains(&target.into())
        })?;
        body.rename_incoming_block(block, source);
    }
    body.erase_block(block);
    body.replace_uses(block, target);
    Some(())
}

fn is_cheap_and_harmless(op: Op) -> bool {
    use BinaryOp::*;
    match op {
        Op::Binary(op) => !matches!(op, UDiv | SDiv | URem | SRem | FDiv | FRem),
        Op::Cast(_) | Op::FNeg | Op::ICmp(_) | Op::FCmp(_) | Op::Select | Op::Freeze => true,
        _ => matches!(
            op,
            Op::ExtractElement | Op::InsertElement | Op::ShuffleVector
        ),
    }
}

/// Where `arm` leads, if it can be run whichever way its one predecessor goes.
fn past_small_arm(body: &Body, arm: BlockId) -> Option<BlockId> {
    let (jump, target) = jump_from(body, arm)?;
    let mut insts = body.block_insts(arm).take(SPECULATED_INSTRUCTIONS + 1);
    let is_small = insts.find(|&inst| !is_cheap_and_harmless(body[inst].op)) == Some(jump);
    (is_small && body[jump].attachments == AttachmentsId::NONE)
        .then(|| only_predecessor(body, arm))??;
    Some(target)
}

fn branch_to_selects(builder: &mut Builder, block: BlockId) -> Option<()> {
    let body = &*builder.body;
    let branch = body
        .terminator(block)
        .filter(|&inst| body[inst].attachments == AttachmentsId::NONE)?;
    let (Op::Br, &[condition, then, otherwise]) = (body[branch].op, body.operands(branch)) else {
        return None;
    };
    let (then, otherwise) = (then.as_block()?, otherwise.as_block()?);
    let join = match (past_small_arm(body, then), past_small_arm(body, otherwise)) {
        (Some(join), other) if join == otherwise || other == Some(join) => join,
        (_, Some(join)) if join == then => join,
        _ => return None,
    };
    let phis: Vec<_> = body.phis(join).take(SELECTS + 1).collect();
    let is_number = |ty| {
        builder
            .module
            .types
            .scalar_bits(builder.module.types.scalar(ty))
            .is_some()
    };
    let can_select = |&phi: &InstId| is_number(body[phi].ty) && body.operands(phi).len() == 4;
    if phis.len() > SELECTS || !phis.iter().all(can_select) {
        return None;
    }

    let arms = [then, otherwise].into_iter().filter(|&arm| arm != join);
    for arm in arms.clone() {
        while let Some(inst) = builder
            .body
            .first_inst(arm)
            .filter(|&inst| builder.body[inst].op != Op::Br)
        {
            builder.body.place(inst, Position::Before(branch));
        }
    }
    let true_source = Value::from(if then == join { block } else { then });
    for phi in phis {
        let &[first, source, second, _] = builder.body.operands(phi) else {
            continue;
        };
        let (then, otherwise) = if source == true_source {
            (first, second)
        } else {
            (second, first)
        };
        let select = builder
            .before(phi)
            .at(Position::Before(branch))
            .select(condition, then, otherwise);
        builder.replace(phi, select);
    }
    builder.body.set_operands(branch, &[join.into()]);
    arms.for_each(|arm| builder.body.erase_block(arm));
    Some(())
}

//! `flattencfg`: turns branches around a little arithmetic into selects, and two tests in a row
//! into one.
//!
//! A branch with `[branch]` stays. One with `[flatten]` goes however much arithmetic its arms hold.
//! Accesses and convergent operations are never speculated, so around those it keeps its hint for
//! the driver.
//!
//! ```text
//! if (a) { if (b) f(); }    →    if (a & b) f();
//! if (c) x = y * z + w;     →    x = c ? y * z + w : x;
//! ```

use dxil::analysis::effects::Effects;
use dxil::shader_info::names::BRANCH_HINT;
use ir::{BinaryOp, BlockId, Body, Builder, InstId, Module, Op};
use source::Result;

use crate::diamonds::{Allowance, Diamond, Fork};
use crate::edges::{LOOP_HINT, has_few_edges, has_hint, value_from};
use crate::simplifycfg::absorb_successor;

/// The cost of one arm that may run whichever way the branch goes.
const MAX_SPECULATED: usize = 6;
/// What a call or a division costs, where other arithmetic costs 1.
const EXPENSIVE: usize = 3;
/// The selects that may stand in for one branch.
const MAX_SELECTS: usize = 8;
/// The value of [`BRANCH_HINT`] for `[flatten]`.
const FLATTEN: u64 = 2;

pub fn run(module: &mut Module) -> Result<()> {
    let effects = Effects::of(module);
    module.edit_bodies(&mut |builder| {
        let cfg = builder.body.cfg();
        // From the end, inner branches come before the one around them.
        for &block in cfg.reverse_post_order().iter().rev() {
            while convert(builder, &effects, block) || merge_tests(builder, &effects, block) {
                absorb_successor(builder.body, block);
            }
        }
        Ok(())
    })
}

fn cost(builder: &Builder, effects: &Effects, inst: InstId) -> Option<usize> {
    let behavior = effects.of_inst(builder.module, builder.body, inst);
    behavior
        .is_speculatable
        .then_some(match builder.body[inst].op {
            Op::Call { .. } | Op::Binary(BinaryOp::FDiv | BinaryOp::FRem) => EXPENSIVE,
            Op::ExtractValue | Op::ExtractElement => 0,
            _ => 1,
        })
}

fn asks_to_flatten(builder: &Builder, branch: InstId) -> bool {
    let module = &*builder.module;
    let attachments = builder.body[branch].attachments;
    let hint = module.attachment(attachments, BRANCH_HINT);
    let value = hint.and_then(|hint| module.md_as_int(module.metadata.operand(hint, 1)?));
    value == Some(FLATTEN) && module.attachment(attachments, LOOP_HINT).is_none()
}

fn convert(builder: &mut Builder, effects: &Effects, block: BlockId) -> bool {
    let Some(Fork { branch, .. }) = Fork::of(builder.body, block) else {
        return false;
    };
    let (total, selects) = if !has_hint(builder.body, branch) {
        (MAX_SPECULATED, MAX_SELECTS)
    } else if asks_to_flatten(builder, branch) {
        (usize::MAX, usize::MAX)
    } else {
        return false;
    };
    let cost = |inst| cost(builder, effects, inst);
    match Diamond::find(builder.body, block, &Allowance { total, cost: &cost }) {
        Some(diamond)
            if has_few_edges(builder.body, diamond.join)
                && diamond.has_few_phis(builder, selects, |_| true) =>
        {
            diamond.flatten(builder);
            true
        }
        _ => false,
    }
}

/// Makes one branch of two that share a target, if the second is all but alone in its block.
fn merge_tests(builder: &mut Builder, effects: &Effects, block: BlockId) -> bool {
    let body = &*builder.body;
    let Some(first) = Fork::of(body, block).filter(|fork| !has_hint(body, fork.branch)) else {
        return false;
    };
    let cost = |inst| cost(builder, effects, inst);
    let allowance = Allowance {
        total: MAX_SPECULATED / 2,
        cost: &cost,
    };
    let arms = [(first.then, first.otherwise), (first.otherwise, first.then)];
    let found = arms.into_iter().find_map(|(inner, shared)| {
        let second = Fork::of(body, inner)?;
        let is_fit = inner != block
            && (second.then == shared) != (second.otherwise == shared)
            && !has_hint(body, second.branch)
            && allowance.covers(body, inner)
            && has_few_edges(body, shared)
            && body
                .phis(shared)
                .all(|phi| value_from(body, phi, block) == value_from(body, phi, inner));
        is_fit.then_some((inner, shared, second))
    });
    let Some((inner, shared, second)) = found else {
        return false;
    };

    first.speculate(builder.body, inner);
    builder.before(first.branch);
    let shares_then = second.then == shared;
    let mut condition = first.condition;
    if (first.then == shared) != shares_then {
        condition = builder.binary_int(BinaryOp::Xor, condition, 1);
    }
    let op = if shares_then {
        BinaryOp::Or
    } else {
        BinaryOp::And
    };
    let both = builder.binary(op, condition, second.condition);
    let body = &mut *builder.body;
    body.set_operands(
        first.branch,
        &[both, second.then.into(), second.otherwise.into()],
    );
    body.skip_records(inner, second.then);
    body.skip_records(inner, second.otherwise);
    body.erase_block(inner);
    body.rename_incoming_block(inner, block);
    // The shared target had an edge from each block, and now has one.
    for phi in body.phis(shared).collect::<Vec<_>>() {
        drop_edge(body, phi, block);
    }
    true
}

fn drop_edge(body: &mut Body, phi: InstId, block: BlockId) {
    let mut operands = body.operand_list(phi);
    if let Some(at) = operands.iter().position(|&operand| operand == block.into()) {
        operands.drain(at - 1..=at);
        body.set_operands(phi, &operands);
    }
}

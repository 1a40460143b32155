//! Control flow that the validator refuses: `unreachable`, and loops that no edge leaves.

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::{Effect, OpFunctions};
use ir::{Body, Builder, InstId, Op, TypeId, Value};
use opt::edges::LostEdges;
use source::{Code, Diagnostic};

/// Removes the edges to blocks that hold only `unreachable`.
pub fn avoid_unreachable(builder: &mut Builder, lost: &mut LostEdges) {
    for block in builder.body.blocks().collect::<Vec<_>>() {
        let Some(terminator) = builder.body.terminator(block) else {
            continue;
        };
        let Some(operands) = without_dead_ends(builder.body, terminator) else {
            continue;
        };
        if let [_, only_target] = operands[..]
            && let Some(target) = only_target.as_block()
        {
            lost.jump(builder, block, target);
        } else {
            // A dead end has no phis to update.
            builder.body.set_operands(terminator, &operands);
        }
    }
}

/// A terminator's condition and remaining targets, or `None` if it stays as it is. If the default
/// of a switch is a dead end, the last remaining case takes its place.
fn without_dead_ends(body: &Body, terminator: InstId) -> Option<Vec<Value>> {
    let is_dead_end = |target: Value| {
        let first = target.as_block().and_then(|block| body.first_inst(block));
        first.is_some_and(|inst| body[inst].op == Op::Unreachable)
    };
    let operands = body.operands(terminator);
    if !operands.iter().copied().any(is_dead_end) {
        return None;
    }
    match (body[terminator].op, operands) {
        (Op::Switch, &[value, mut default, ref cases @ ..]) => {
            let mut cases: Vec<_> = cases
                .chunks_exact(2)
                .filter(|case| !is_dead_end(case[1]))
                .collect();
            if is_dead_end(default) {
                default = cases.pop()?[1];
            }
            let mut kept = vec![value, default];
            kept.extend(cases.into_iter().flatten());
            Some(kept)
        }
        (_, &[condition, then, otherwise]) if is_dead_end(then) => Some(vec![condition, otherwise]),
        (_, &[condition, then, _]) => Some(vec![condition, then]),
        _ => None,
    }
}

/// Replaces an `unreachable` by a `ret`. It stays after an operation that does not return, where
/// the validator wants it.
pub fn replace_unreachable(builder: &mut Builder, operations: &OpFunctions, inst: InstId) {
    if let Some(previous) = builder.body.previous_inst(inst)
        && let Some(operation) = operations.op(builder.module, builder.body, previous)
        && operation.effect() == Effect::NoReturn
    {
        return;
    }
    return_zero(builder.before(inst));
    builder.body.erase(inst);
}

/// Inserts a `ret`, of zero if the function has a result.
fn return_zero(builder: &mut Builder) {
    let function_type = builder.module.functions[builder.function].ty;
    let (result_type, _) = builder.module.types.signature(function_type);
    let result = (result_type != TypeId::VOID).then(|| builder.zero(result_type));
    builder.ret(result);
}

/// Gives each endless loop an exit that is never taken, with the condition that DXC gives such
/// edges. An endless loop is well defined, and may be on a path that the shader never takes.
pub fn give_loops_exits(
    builder: &mut Builder,
    intrinsics: &mut Intrinsics,
    warnings: &mut Vec<Diagnostic>,
) {
    let cfg = builder.body.cfg();
    for header in cfg.loops().endless(&cfg) {
        let Some(terminator) = builder.body.terminator(header) else {
            continue;
        };
        let Some(rest) = builder.body.split_before(terminator) else {
            continue;
        };
        let exit = builder.body.add_block_after(rest);
        builder.before(terminator).at_end(header);
        let always = intrinsics.call(builder, Intrinsic::Break, TypeId::I1, &[]);
        builder.branch_if(always, rest, exit);
        return_zero(builder.at_end(exit));
        let message = "a thread that enters this loop never leaves it";
        warnings.push(Diagnostic::warning(Code::EndlessLoop, message).at(builder.span));
    }
}

//! Control flow that the validator refuses: `unreachable`, and loops that no edge leaves.

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::{Effect, OpFunctions};
use ir::cfg::Loops;
use ir::*;
use opt::edges::LostEdges;
use source::Code;
use source::Diagnostic;

/// Removes the edges to blocks that hold only `unreachable`. A switch's last other case becomes its
/// default.
pub fn avoid_unreachable(builder: &mut Builder, lost: &mut LostEdges) {
    for block in builder.body.blocks().collect::<Vec<_>>() {
        let body = &*builder.body;
        let is_dead_end = |target: &Value| {
            target
                .as_block()
                .and_then(|block| body.first_inst(block))
                .is_some_and(|it| body[it].op == Op::Unreachable)
        };
        let Some(terminator) = body
            .terminator(block)
            .filter(|&inst| body.operands(inst).iter().any(is_dead_end))
        else {
            continue;
        };
        let mut kept = match (body[terminator].op, body.operands(terminator)) {
            (Op::Switch, operands) => operands
                .chunks_exact(2)
                .filter(|pair| !is_dead_end(&pair[1]))
                .flatten()
                .copied()
                .collect(),
            (_, &[condition, then, otherwise]) => {
                vec![condition, if is_dead_end(&then) { otherwise } else { then }]
            }
            _ => continue,
        };
        if body[terminator].op == Op::Switch && is_dead_end(&body.operand(terminator, 1)) {
            let Some(&[_, target]) = kept.last_chunk() else {
                continue;
            };
            kept.truncate(kept.len() - 2);
            kept.splice(..0, [body.operand(terminator, 0), target]);
        }
        match kept[..] {
            [_, target] => target
                .as_block()
                .into_iter()
                .for_each(|target| lost.jump(builder, block, target)),
            // A dead end has no phis to mend.
            _ => builder.body.set_operands(terminator, &kept),
        }
    }
}

/// It stays after an operation that does not return, where the validator wants it.
pub fn replace_unreachable(builder: &mut Builder, operations: &OpFunctions, inst: InstId) {
    let before = builder
        .body
        .previous_inst(inst)
        .and_then(|call| operations.op(builder.module, builder.body, call));
    if before.is_none_or(|operation| operation.effect() != Effect::NoReturn) {
        builder.before(inst);
        leave(builder);
        builder.body.erase(inst);
    }
}

/// Inserts a `ret`, of zero if the function has a result.
fn leave(builder: &mut Builder) {
    let ty = builder
        .module
        .types
        .signature(builder.module.functions[builder.function].ty)
        .0;
    let result = (ty != TypeId::VOID).then(|| builder.zero(ty));
    builder.emit(Op::Ret, TypeId::VOID, result.as_slice());
}

/// Such a loop is well defined, and may be on a path that the shader never takes. Its exit is never
/// taken either, and has the condition that DXC gives such edges.
pub fn give_loops_exits(
    builder: &mut Builder,
    intrinsics: &mut Intrinsics,
    warnings: &mut Vec<Diagnostic>,
) {
    let cfg = builder.body.cfg();
    if !cfg.has_cycle() {
        return;
    }
    for header in Loops::new(&cfg).endless(&cfg) {
        let Some(terminator) = builder.body.terminator(header) else {
            continue;
        };
        let Some(rest) = builder.before(terminator).body.split_before(terminator) else {
            continue;
        };
        let exit = builder.body.add_block_after(rest);
        let always = intrinsics.call(
            builder.at(Position::End(header)),
            Intrinsic::Break,
            TypeId::I1,
            &[],
        );
        builder.branch_if(always, rest, exit);
        leave(builder.at(Position::End(exit)));
        warnings.push(
            Diagnostic::warning(
                Code::EndlessLoop,
                "a thread that enters this loop never leaves it",
            )
            .at(builder.span),
        );
    }
}

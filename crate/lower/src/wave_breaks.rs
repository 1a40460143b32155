//! Keeps a wave operation that precedes a `break` inside its loop.
//!
//! The block that breaks cannot reach the loop's header, so to a driver it lies after the loop,
//! where the lanes of all rounds have met again. Only clang's convergence token says that it
//! belongs to one round. Like DXC, we give the block a way back to the header that is never taken.
//!
//! `dxil-wave-breaks` needs the tokens, and leaves a condition that no pass can see through:
//!
//! ```text
//! %sum = call i32 @llvm.dx.wave.reduce.sum(i32 %x) [ "convergencectrl"(token %round) ]
//! %break = call i1 @llvm.dx.break()          ; new
//! br i1 %break, label %rest, label %header   ; new
//! ```
//!
//! `dxil-lower-breaks` comes after the last folding, and makes that condition DXC's test of
//! `@dx.break.cond`.

use super::Context;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::cfg::Loops;
use ir::*;
use source::Result;

/// `dxil-wave-breaks`
pub fn keep_in_loops(module: &mut Module, _: &mut Context) -> Result<()> {
    let mut intrinsics = Intrinsics::of(module);
    if !intrinsics.any(&|intrinsic| intrinsic == Intrinsic::ConvergenceLoop)
        || !intrinsics.any(&depends_on_lanes)
    {
        return Ok(());
    }
    let is_sensitive = sensitive_functions(module, &intrinsics);
    module.edit_bodies(&mut |builder| {
        for (call, header) in strays(builder.body, &intrinsics, &is_sensitive) {
            add_back_edge(builder, &mut intrinsics, call, header);
        }
        Ok(())
    })
}

fn depends_on_lanes(intrinsic: Intrinsic) -> bool {
    use Intrinsic::{ConvergenceAnchor, ConvergenceEntry, ConvergenceLoop};
    intrinsic.is_convergent()
        && !matches!(
            intrinsic,
            ConvergenceEntry | ConvergenceLoop | ConvergenceAnchor
        )
}

/// By function: whether what a call does depends on which lanes make it.
fn sensitive_functions(module: &Module, intrinsics: &Intrinsics) -> Vec<bool> {
    let mut callers = vec![Vec::new(); module.functions.len()];
    for (caller, body) in module.bodies() {
        body.all_calls()
            .for_each(|(_, callee)| callers[callee.index()].push(caller));
    }
    let mut is_sensitive = vec![false; module.functions.len()];
    let mut pending: Vec<_> = module
        .functions
        .keys()
        .filter(|&id| intrinsics[id].is_some_and(depends_on_lanes))
        .collect();
    while let Some(function) = pending.pop() {
        is_sensitive[function.index()] = true;
        pending.append(&mut callers[function.index()]);
    }
    is_sensitive
}

/// The calls that lie outside the loop whose token they carry, each with that loop's header. Of a
/// block's calls for one loop only the last is there, and later ones come first.
fn strays(body: &Body, intrinsics: &Intrinsics, is_sensitive: &[bool]) -> Vec<(InstId, BlockId)> {
    let loop_token = |call: InstId| {
        let &token = body.operands(call).get(body.call_args(call).len())?;
        intrinsics
            .definition(body, token)
            .filter(|found| found.1 == Intrinsic::ConvergenceLoop)
            .map(|found| found.0)
    };
    // A loop's own token carries that of the loop around it, and matters if a call inside it does.
    let mut tokens = vec![None; body.inst_count()];
    for mut call in body.calls(&|callee| is_sensitive[callee.index()]) {
        while let Some(token) = loop_token(call).filter(|_| tokens[call.index()].is_none()) {
            tokens[call.index()] = Some(token);
            call = token;
        }
    }
    let cfg = body.cfg();
    let dominators = cfg.dominators();
    let loops = Loops::new(&cfg);
    let mut strays = Vec::new();
    for call in body.inst_list().into_iter().rev() {
        let header = tokens[call.index()].and_then(|token| loops.innermost(body.block_of(token)?));
        let (Some(header), Some(block)) = (header, body.block_of(call)) else {
            continue;
        };
        let is_covered = strays
            .last()
            .is_some_and(|&(later, its)| (body.block_of(later), its) == (Some(block), header));
        if dominators.dominates(header, block) && !loops.contains(header, block) && !is_covered {
            strays.push((call, header));
        }
    }
    strays
}

fn add_back_edge(
    builder: &mut Builder,
    intrinsics: &mut Intrinsics,
    call: InstId,
    header: BlockId,
) {
    let (Some(block), Some(next)) = (builder.body.block_of(call), builder.body.next_inst(call))
    else {
        return;
    };
    let Some(rest) = builder.body.split_before(next) else {
        return;
    };
    builder.before(call).at(Position::End(block));
    let always = intrinsics.call(builder, Intrinsic::Break, TypeId::I1, &[]);
    builder.branch_if(always, rest, header);
    for phi in builder.body.phis(header).collect::<Vec<_>>() {
        builder
            .body
            .append_operands(phi, &[phi.into(), block.into()]);
    }
}

/// `dxil-lower-breaks`
pub fn lower(module: &mut Module, _: &mut Context) -> Result<()> {
    let (intrinsics, is_break) = (Intrinsics::of(module), |intrinsic| {
        intrinsic == Intrinsic::Break
    });
    if !intrinsics.any(&is_break) {
        return Ok(());
    }
    let mut condition = None;
    module.edit_bodies(&mut |builder| {
        let calls = intrinsics.calls(builder.body, &is_break);
        let Some(&(first, _)) = calls.first() else {
            return Ok(());
        };
        let address = *condition.get_or_insert_with(|| add_condition(builder.module));
        let start = builder
            .body
            .insts()
            .find(|&inst| !matches!(builder.body[inst].op, Op::Alloca { .. }));
        let loaded = builder
            .before(start.unwrap_or(first))
            .load(TypeId::I32, address.into());
        let always = builder.icmp_int(IntPredicate::Eq, loaded, 0);
        for (call, _) in calls {
            builder.replace(call, always);
        }
        Ok(())
    })?;
    intrinsics.remove_uncalled(module, &is_break);
    Ok(())
}

/// Gives the address of its one element.
fn add_condition(module: &mut Module) -> ConstId {
    let array = module.types.array(TypeId::I32, 1);
    let header = Header::new(
        Name::Text(module.symbols.intern("dx.break.cond")),
        Linkage::Internal,
    );
    let zeros = module.const_zero(array);
    let global = module.add_global(Global {
        is_constant: true,
        ..Global::new(header, array, 0, Some(zeros))
    });
    let zero = module.const_i32(0);
    let operands = [module.global_address(global), zero, zero].into();
    let pointer = module.pointer_to(TypeId::I32, 0);
    module.constant(
        pointer,
        ConstKind::Expr {
            op: Op::Gep { source: array },
            flags: Flags::INBOUNDS,
            operands,
        },
    )
}

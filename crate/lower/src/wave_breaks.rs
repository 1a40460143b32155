//! Keeps a wave operation that precedes a `break` inside its loop.
//!
//! The block that breaks cannot reach the loop's header, so to a driver it lies after the loop,
//! where the lanes of all iterations have met again. Only clang's convergence token says that it
//! belongs to one iteration. Like DXC, we give the block a way back to the header that is never
//! taken.
//!
//! `dxil-wave-breaks` needs the tokens, and leaves a condition that no pass can see through:
//!
//! ```text
//! %sum = call i32 @llvm.dx.wave.reduce.sum(i32 %x) [ "convergencectrl"(token %loop) ]
//! %break = call i1 @llvm.dx.break()          ; new
//! br i1 %break, label %rest, label %header   ; new
//! ```
//!
//! `dxil-lower-breaks` comes after the last folding, and makes that condition DXC's test of
//! `@dx.break.cond`.

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{
    BlockId, Body, Builder, ConstId, EntitySet, Flags, FuncId, Global, Header, InstId,
    IntPredicate, Linkage, Module, Name, Op, SecondaryMap, TypeId,
};
use source::Result;

use crate::Context;

/// Runs `dxil-wave-breaks`.
pub fn keep_in_loops(module: &mut Module, _: &mut Context) -> Result<()> {
    let mut intrinsics = Intrinsics::of(module);
    if !intrinsics.any(&|intrinsic| intrinsic == Intrinsic::ConvergenceLoop)
        || !intrinsics.any(&depends_on_lanes)
    {
        return Ok(());
    }
    let convergent = convergent_functions(module, &intrinsics);
    module.edit_bodies(&mut |builder| {
        for (call, header) in escaped_calls(builder.body, &intrinsics, &convergent) {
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

/// The functions whose result depends on which lanes call them, directly or through their callees.
fn convergent_functions(module: &Module, intrinsics: &Intrinsics) -> EntitySet<FuncId> {
    let mut callers = SecondaryMap::<FuncId, Vec<FuncId>>::new();
    for (caller, body) in module.bodies() {
        for (_, callee) in body.all_calls() {
            callers[callee].push(caller);
        }
    }
    let is_root = |&function: &FuncId| intrinsics[function].is_some_and(depends_on_lanes);
    let mut pending: Vec<_> = module.functions.keys().filter(is_root).collect();
    let mut convergent = EntitySet::new();
    while let Some(function) = pending.pop() {
        convergent.insert(function);
        pending.append(&mut callers[function]);
    }
    convergent
}

/// The loop token that a call carries in its `convergencectrl` bundle.
fn loop_token(body: &Body, intrinsics: &Intrinsics, call: InstId) -> Option<InstId> {
    let &bundled = body.operands(call).get(body.call_args(call).len())?;
    match intrinsics.definition(body, bundled)? {
        (token, Intrinsic::ConvergenceLoop) => Some(token),
        _ => None,
    }
}

/// The calls that lie outside the loop whose token they carry, each with that loop's header. Of a
/// block's calls for one loop only the last is there, and later ones come first.
fn escaped_calls(
    body: &Body,
    intrinsics: &Intrinsics,
    convergent: &EntitySet<FuncId>,
) -> Vec<(InstId, BlockId)> {
    // A loop's own token carries that of the loop around it, and matters if a call inside it does.
    let mut tokens = SecondaryMap::<InstId, Option<InstId>>::new();
    for mut call in body.calls(&|callee| convergent.contains(callee)) {
        while tokens[call].is_none()
            && let Some(token) = loop_token(body, intrinsics, call)
        {
            tokens[call] = Some(token);
            call = token;
        }
    }
    let cfg = body.cfg();
    let mut escaped = Vec::new();
    let mut last_edge = None;
    for call in body.inst_list().into_iter().rev() {
        if let Some(token) = tokens[call]
            && let Some(token_block) = body.block_of(token)
            && let Some(header) = cfg.loops().innermost(token_block)
            && let Some(block) = body.block_of(call)
            && cfg.dominators().dominates(header, block)
            && !cfg.loops().contains(header, block)
            && last_edge != Some((block, header))
        {
            last_edge = Some((block, header));
            escaped.push((call, header));
        }
    }
    escaped
}

/// Ends the block after `call` with a branch to `header` that is never taken.
fn add_back_edge(
    builder: &mut Builder,
    intrinsics: &mut Intrinsics,
    call: InstId,
    header: BlockId,
) {
    if let Some(block) = builder.body.block_of(call)
        && let Some(next) = builder.body.next_inst(call)
        && let Some(rest) = builder.body.split_before(next)
    {
        builder.before(call).at_end(block);
        let always = intrinsics.call(builder, Intrinsic::Break, TypeId::I1, &[]);
        builder.branch_if(always, rest, header);
        for phi in builder.body.phis(header).collect::<Vec<_>>() {
            builder.body.add_incoming(phi, phi.into(), block);
        }
    }
}

/// Runs `dxil-lower-breaks`.
pub fn lower(module: &mut Module, _: &mut Context) -> Result<()> {
    let intrinsics = Intrinsics::of(module);
    let is_break = |intrinsic| intrinsic == Intrinsic::Break;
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

/// Adds `@dx.break.cond`, and returns the address of its one element.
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
    let operands = [module.global_address(global), zero, zero];
    module.const_gep(array, Flags::INBOUNDS, &operands)
}

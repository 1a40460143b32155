//! `dxil-lower-orderings`: the ordering of an atomic access, and a `fence`, become memory barriers.
//!
//! DXIL's atomic operations are relaxed, whatever ordering they name. Afterwards every atomic
//! access is `monotonic`.
//!
//! ```text
//! store atomic i32 1, ptr %flag release  =>  call void @llvm.dx.all.memory.barrier()
//!                                            store atomic i32 1, ptr %flag monotonic
//! ```

use super::Context;
use dxil::analysis::address::Address;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::resources::COHERENT_UAVS;
use dxil::analysis::target;
use dxil::{Dialect, GROUPSHARED_SPACE};
use ir::{Atomic, Builder, InstId, Module, Op, Opcodes, Ordering, Position, TypeId};
use source::{Code, Diagnostic, Result};

/// The threads that an operation synchronizes with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Thread,
    Group,
    Device,
}

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let mut intrinsics = Intrinsics::of(module);
    let is_clang = Dialect::of(module).is_clang();
    let has_groupshared = module
        .live_globals()
        .any(|(_, global)| global.space == GROUPSHARED_SPACE);
    let mut widest = Reach::Thread;
    module.edit_bodies(&mut |builder| {
        for inst in builder.body.inst_list_of(Opcodes::ACCESS) {
            let op = builder.body[inst].op;
            let Some((atomic, relaxed)) = relax(op) else {
                continue;
            };
            check_type(builder, inst)?;
            // HLSL's `Interlocked` functions are relaxed, whichever ordering clang writes for them.
            let is_interlocked =
                is_clang && matches!(op, Op::AtomicRmw { .. } | Op::CmpXchg { .. });
            let (releases, acquires) = sides(op, atomic.ordering);
            let reach = reach(builder, inst, atomic);
            if (releases || acquires) && reach > Reach::Thread && !is_interlocked {
                widest = widest.max(reach);
                let stage = target::stage_of(builder.module, builder.function)?;
                let has_group = stage.map_or(has_groupshared, |stage| stage.has_thread_groups());
                let barrier = if has_group {
                    Intrinsic::AllBarrier
                } else {
                    Intrinsic::DeviceBarrier
                };
                let before = releases.then_some(Position::Before(inst));
                let after = acquires.then(|| builder.body.after(inst));
                for position in before.into_iter().chain(after) {
                    intrinsics.call(
                        builder.before(inst).at(position),
                        barrier,
                        TypeId::VOID,
                        &[],
                    );
                }
            }
            match relaxed {
                Some(relaxed) => builder.body.set_op(inst, relaxed),
                None => builder.body.erase(inst),
            }
        }
        Ok(())
    })?;
    if widest == Reach::Device {
        let node = module.metadata.node(&[]);
        module.set_named_metadata(COHERENT_UAVS, vec![node]);
    }
    Ok(())
}

/// What an atomic operation asks for, and the same operation without that. A relaxed fence is
/// nothing.
fn relax(op: Op) -> Option<(Atomic, Option<Op>)> {
    let relaxed = Atomic {
        ordering: Ordering::Monotonic,
        scope: None,
    };
    Some(match op {
        Op::Load { align, atomic } => (
            atomic?,
            Some(Op::Load {
                align,
                atomic: Some(relaxed),
            }),
        ),
        Op::Store { align, atomic } => (
            atomic?,
            Some(Op::Store {
                align,
                atomic: Some(relaxed),
            }),
        ),
        Op::AtomicRmw { op, align, atomic } => (
            atomic,
            Some(Op::AtomicRmw {
                op,
                align,
                atomic: relaxed,
            }),
        ),
        Op::CmpXchg { align, atomic, .. } => (
            atomic,
            Some(Op::CmpXchg {
                align,
                atomic: relaxed,
                failure: Ordering::Monotonic,
            }),
        ),
        Op::Fence(atomic) => (atomic, None),
        _ => return None,
    })
}

/// Whether it needs a barrier before it, and one after it.
fn sides(op: Op, ordering: Ordering) -> (bool, bool) {
    let releases = matches!(
        ordering,
        Ordering::Release | Ordering::AcqRel | Ordering::SeqCst
    );
    let acquires = |ordering| {
        matches!(
            ordering,
            Ordering::Acquire | Ordering::AcqRel | Ordering::SeqCst
        )
    };
    match op {
        Op::Fence(_) => (true, false),
        Op::CmpXchg { failure, .. } => (
            releases || failure == Ordering::SeqCst,
            acquires(ordering) || acquires(failure),
        ),
        _ => (releases, acquires(ordering)),
    }
}

/// Its `syncscope`, or the threads that can see its memory if those are fewer.
fn reach(Builder { module, body, .. }: &Builder, inst: InstId, atomic: Atomic) -> Reach {
    let scope = match atomic.scope.map(|scope| module.symbols.bytes(scope)) {
        Some(b"singlethread") => Reach::Thread,
        Some(b"workgroup" | b"wavefront" | b"subgroup") => Reach::Group,
        _ => Reach::Device,
    };
    let Some(pointer) = body[inst].op.accessed_operand() else {
        return scope;
    };
    let base = Address::of(module, body, body.operand(inst, pointer)).base;
    if module.types.space(body.type_of(module, base)) == Some(GROUPSHARED_SPACE) {
        return scope.min(Reach::Group);
    }
    let is_private = module.as_global(base).is_some()
        || matches!(body.definition(base), Some((Op::Alloca { .. }, _)));
    if is_private { Reach::Thread } else { scope }
}

/// Later passes split a vector or a wide integer, and the parts would not be atomic together.
fn check_type(builder: &Builder, inst: InstId) -> Result<()> {
    if matches!(builder.body[inst].op, Op::Fence(_)) {
        return Ok(());
    }
    let ty = opt::memory::accessed_type(builder, inst);
    if builder
        .module
        .types
        .scalar_bits(ty)
        .is_some_and(|bits| bits <= 64)
    {
        return Ok(());
    }
    let message = format!(
        "DXIL has no atomic access of `{}`",
        builder.module.type_text(ty)
    );
    let help = "access one number of up to 64 bits at a time";
    Err(Diagnostic::error(Code::Memory, message)
        .at(builder.body[inst].span)
        .help(help)
        .into())
}

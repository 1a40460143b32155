//! `dxil-lower-orderings`: the ordering of an atomic access, and a `fence`, become memory barriers.
//!
//! DXIL's atomic operations are relaxed, whatever ordering they name. Afterwards every atomic
//! access is `monotonic`.
//!
//! ```text
//! store atomic i32 1, ptr %flag release  =>  call void @llvm.dx.all.memory.barrier()
//!                                            store atomic i32 1, ptr %flag monotonic
//! ```

use dxil::analysis::address::Address;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::resources::COHERENT_UAVS;
use dxil::shader_info::stage_of;
use dxil::{Dialect, GROUPSHARED_SPACE};
use ir::{Atomic, Body, Builder, InstId, Module, Op, Opcodes, Ordering, Position, TypeId};
use opt::memory::accessed_type;
use source::{Code, Diagnostic, Result};

use crate::Context;

/// The threads that an operation synchronizes with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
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
    let mut widest = Scope::Thread;
    module.edit_bodies(&mut |builder| {
        for inst in builder.body.inst_list_of(Opcodes::ACCESS) {
            let op = builder.body[inst].op;
            let mut relaxed = op;
            let Some(atomic) = relax(&mut relaxed) else {
                continue;
            };
            check_type(builder, inst)?;
            // HLSL's `Interlocked` functions are relaxed, whichever ordering clang writes for them.
            let is_interlocked =
                is_clang && matches!(op, Op::AtomicRmw { .. } | Op::CmpXchg { .. });
            let scope = scope(builder, inst, atomic);
            if scope > Scope::Thread && !is_interlocked {
                for position in barrier_positions(builder.body, inst, atomic.ordering) {
                    widest = widest.max(scope);
                    let barrier = barrier(builder, has_groupshared)?;
                    builder.before(inst).at(position);
                    intrinsics.call(builder, barrier, TypeId::VOID, &[]);
                }
            }
            match op {
                Op::Fence(_) => builder.body.erase(inst),
                _ => builder.body.set_op(inst, relaxed),
            }
        }
        Ok(())
    })?;
    if widest == Scope::Device {
        let node = module.metadata.node(&[]);
        module.set_named_metadata(COHERENT_UAVS, vec![node]);
    }
    Ok(())
}

/// Makes an atomic operation `monotonic`, and returns what it asked for before.
fn relax(op: &mut Op) -> Option<Atomic> {
    let atomic = match op {
        Op::Load { atomic, .. } | Op::Store { atomic, .. } => atomic.as_mut()?,
        Op::AtomicRmw { atomic, .. } | Op::Fence(atomic) => atomic,
        Op::CmpXchg {
            atomic, failure, ..
        } => {
            *failure = Ordering::Monotonic;
            atomic
        }
        _ => return None,
    };
    let relaxed = Atomic {
        ordering: Ordering::Monotonic,
        scope: None,
    };
    Some(std::mem::replace(atomic, relaxed))
}

/// A release needs a barrier before the access, and an acquire one after it.
fn barrier_positions(body: &Body, inst: InstId, ordering: Ordering) -> Vec<Position> {
    use Ordering::{AcqRel, Acquire, Monotonic, Release, SeqCst};
    let on_failure = match body[inst].op {
        Op::Fence(_) => return vec![Position::Before(inst)],
        Op::CmpXchg { failure, .. } => failure,
        _ => Monotonic,
    };
    let mut positions = Vec::new();
    if matches!(ordering, Release | AcqRel | SeqCst) || on_failure == SeqCst {
        positions.push(Position::Before(inst));
    }
    let acquires = |ordering| matches!(ordering, Acquire | AcqRel | SeqCst);
    if acquires(ordering) || acquires(on_failure) {
        positions.push(body.after(inst));
    }
    positions
}

/// The barrier for all memory that the function can see. Only some stages have groupshared memory.
fn barrier(builder: &Builder, has_groupshared: bool) -> Result<Intrinsic> {
    let stage = stage_of(builder.module, builder.function)?;
    if stage.map_or(has_groupshared, |stage| stage.has_thread_groups()) {
        Ok(Intrinsic::AllBarrier)
    } else {
        Ok(Intrinsic::DeviceBarrier)
    }
}

/// An operation's `syncscope`, or the threads that can see its memory if those are fewer.
fn scope(Builder { module, body, .. }: &Builder, inst: InstId, atomic: Atomic) -> Scope {
    let scope = match atomic.scope.map(|scope| module.symbols.bytes(scope)) {
        Some(b"singlethread") => Scope::Thread,
        Some(b"workgroup" | b"wavefront" | b"subgroup") => Scope::Group,
        _ => Scope::Device,
    };
    let Some(pointer) = body[inst].op.accessed_operand() else {
        return scope;
    };
    let base = Address::of(module, body, body.operand(inst, pointer)).base;
    if module.types.space(body.type_of(module, base)) == Some(GROUPSHARED_SPACE) {
        return scope.min(Scope::Group);
    }
    let is_private = module.as_global(base).is_some()
        || matches!(body.definition(base), Some((Op::Alloca { .. }, _)));
    if is_private { Scope::Thread } else { scope }
}

/// Later passes split a vector or a wide integer, and the parts would not be atomic together.
fn check_type(builder: &Builder, inst: InstId) -> Result<()> {
    if matches!(builder.body[inst].op, Op::Fence(_)) {
        return Ok(());
    }
    let ty = accessed_type(builder, inst);
    if let Some(..=64) = builder.module.types.scalar_bits(ty) {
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

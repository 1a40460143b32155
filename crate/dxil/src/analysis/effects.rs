//! What an instruction does besides computing its result, before or after intrinsics become DXIL
//! operations.
//!
//! # Convergent operations
//!
//! The result of a wave or quad operation, a derivative, a sample that picks its own mip level, or
//! a barrier depends on which lanes run it together. Lanes part at a branch and meet again where
//! its arms join. In a loop, those meet that are in the same iteration. A pass must keep that set
//! of lanes for every convergent operation.
//!
//! These changes keep it:
//!
//! - Folding a branch that can go only one way, and erasing unreachable blocks.
//! - Joining a block to its only predecessor, if it is that block's only successor.
//! - Putting an empty block on an edge, or on several edges that have one target and come from one
//!   loop.
//! - Turning a branch into selects, if all that its arms hold is speculatable.
//! - Inlining a call, and peeling or unrolling whole iterations of a loop that all lanes leave in
//!   the same iteration. Otherwise the copies must share the loop's exit blocks.
//! - Erasing a convergent operation that writes nothing and whose result is unused.
//!
//! These do not:
//!
//! - Moving a convergent operation into another block, or replacing it by an equal one there. That
//!   includes hoisting it from a loop, and merging the same call from both arms of a branch.
//! - Copying a block that holds one for some of its predecessors, as jump threading, tail
//!   duplication and unswitching do.
//! - Removing the block where lanes meet before a loop's header, or splitting the back edges of one
//!   loop between two headers.
//! - Changing whether a block is inside a loop, such as the block before a `break`.
//! - Leading an edge past a branch whose way it decides. The lanes no longer meet at that branch.
//!
//! # Precise arithmetic
//!
//! A float operation is precise if it lacks the fast-math flags. A pass may move it, merge it with
//! an equal one, and compute it where IEEE 754 fixes the result. A rule of algebra needs the flags
//! on every instruction that it takes apart, and what is merged keeps only the flags of both.

use bitflags::bitflags;
use ir::{BinaryOp, Body, Flags, InstId, Module, Op, Value};
use source::Span;

use crate::analysis::intrinsics::{Effect, Intrinsic, Intrinsics};
use crate::analysis::resources::HandleType;
use crate::{DxOp, GROUPSHARED_SPACE, OpFunctions, ResourceClass, ResourceProperties};

/// How many GEPs may stand between an access and its variable. It keeps each query constant in
/// time.
const ADDRESS_DEPTH: usize = 8;

bitflags! {
    /// Classes of memory. No two of them overlap.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Memory: u8 {
        /// A thread's locals and static globals.
        const PRIVATE = 1 << 0;
        const GROUPSHARED = 1 << 1;
        /// The contents and counters of unordered access views.
        const UAV = 1 << 2;
        /// The contents of shader resource views.
        const SRV = 1 << 3;
        /// Constant buffers, descriptors and the sizes of resources.
        const CONSTANT = 1 << 4;
        /// What an earlier stage or phase has left for this one.
        const INPUT = 1 << 5;
        const OUTPUT = 1 << 6;
        /// The rest of a thread's state: whether and where it runs, its ray queries, and so on.
        const STATE = 1 << 7;
    }
}

/// What a pass must know to move, merge or erase an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Behavior {
    pub reads: Memory,
    /// An access that orders others, such as a barrier or a volatile load, writes all memory.
    pub writes: Memory,
    /// Whether it may run where the program would not have run it.
    pub is_speculatable: bool,
    /// Whether it depends on which lanes run it together.
    pub is_convergent: bool,
}

impl Behavior {
    /// It only computes its result, but may be invalid for operands that a branch guards it from.
    const GUARDED: Behavior = Behavior::accessing(Memory::empty(), Memory::empty());
    const ARITHMETIC: Behavior = Behavior {
        is_speculatable: true,
        ..Behavior::GUARDED
    };
    /// It depends on which lanes are active, and a `discard` changes that within one block.
    const CROSS_LANE: Behavior = Behavior::reading(Memory::STATE).convergent();
    const ORDERING: Behavior = Behavior::updating(Memory::all());
    const UNKNOWN: Behavior = Behavior::ORDERING.convergent();

    const fn accessing(reads: Memory, writes: Memory) -> Behavior {
        Behavior {
            reads,
            writes,
            is_speculatable: false,
            is_convergent: false,
        }
    }

    const fn reading(memory: Memory) -> Behavior {
        Behavior::accessing(memory, Memory::empty())
    }

    const fn writing(memory: Memory) -> Behavior {
        Behavior::accessing(Memory::empty(), memory)
    }

    const fn updating(memory: Memory) -> Behavior {
        Behavior::accessing(memory, memory)
    }

    const fn convergent(self) -> Behavior {
        Behavior {
            is_speculatable: false,
            is_convergent: true,
            ..self
        }
    }

    /// Whether it must stay even if its result is unused.
    pub fn has_side_effects(self) -> bool {
        !self.writes.is_empty()
    }
}

/// Tells the [`Behavior`] of a module's instructions.
pub struct Effects {
    intrinsics: Intrinsics,
    operations: OpFunctions,
}

impl Effects {
    pub fn of(module: &Module) -> Effects {
        Effects {
            intrinsics: Intrinsics::of(module),
            operations: OpFunctions::of(module),
        }
    }

    pub fn intrinsics(&self) -> &Intrinsics {
        &self.intrinsics
    }

    pub fn of_inst(&self, module: &Module, body: &Body, inst: InstId) -> Behavior {
        let is_volatile = body[inst].flags.contains(Flags::VOLATILE);
        let pointee = |operand| memory_behind(module, body, body.operand(inst, operand));
        match body[inst].op {
            Op::Call { .. } => self.of_call(module, body, inst),
            Op::Load { atomic: None, .. } if !is_volatile => Behavior::reading(pointee(0)),
            Op::Store { atomic: None, .. } if !is_volatile => Behavior::writing(pointee(1)),
            Op::Load { .. }
            | Op::Store { .. }
            | Op::AtomicRmw { .. }
            | Op::CmpXchg { .. }
            | Op::Fence(_) => Behavior::ORDERING,
            Op::Ret | Op::Br | Op::Switch | Op::Unreachable | Op::DebugRecord { .. } => {
                Behavior::writing(Memory::STATE)
            }
            Op::Binary(BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem)
            | Op::Phi
            | Op::Alloca { .. } => Behavior::GUARDED,
            _ => Behavior::ARITHMETIC,
        }
    }

    fn of_call(&self, module: &Module, body: &Body, call: InstId) -> Behavior {
        let args = body.call_args(call);
        let (mut behavior, handle) = if let Some(intrinsic) = self.intrinsics.called_by(body, call)
        {
            (intrinsic_behavior(intrinsic), args.first())
        } else if let Some(op) = self.operations.op(module, body, call) {
            // An operation's first argument is its number.
            (operation_behavior(op), args.get(1))
        } else {
            return Behavior::UNKNOWN;
        };
        if behavior.reads == Memory::SRV | Memory::UAV {
            match handle.and_then(|&handle| self.class_of(module, body, handle)) {
                Some(ResourceClass::Srv) => behavior.reads = Memory::SRV,
                Some(ResourceClass::Uav) => behavior.reads = Memory::UAV,
                _ => {}
            }
        }
        behavior
    }

    /// The class of a handle's resource, if its type or the call that makes it says.
    fn class_of(&self, module: &Module, body: &Body, handle: Value) -> Option<ResourceClass> {
        if !module.has_typed_pointers {
            let ty = HandleType::of(module, body.type_of(module, handle), Span::NONE).ok()?;
            return Some(ty.properties.class);
        }
        let maker = handle.as_inst()?;
        match (
            self.operations.op(module, body, maker)?,
            body.call_args(maker),
        ) {
            (DxOp::CreateHandle, &[_, class, ..]) => {
                let number = module.as_int(class)?;
                let mut views = [ResourceClass::Srv, ResourceClass::Uav].into_iter();
                views.find(|&class| class as u64 == number)
            }
            (DxOp::AnnotateHandle, &[_, _, annotation]) => {
                let &first_word = module.const_operands(annotation.as_const()?).first()?;
                let words = [module.as_int(first_word)? as u32, 0];
                Some(ResourceProperties::from_words(words).class)
            }
            _ => None,
        }
    }
}

/// The classes of memory that `pointer` may point into.
fn memory_behind(module: &Module, body: &Body, mut pointer: Value) -> Memory {
    let space = module.types.space(body.type_of(module, pointer));
    if space == Some(GROUPSHARED_SPACE) {
        return Memory::GROUPSHARED;
    }
    for _ in 0..ADDRESS_DEPTH {
        match body.definition(pointer) {
            Some((Op::Gep { .. }, &[base, ..])) => pointer = base,
            Some((Op::Alloca { .. }, _)) => return Memory::PRIVATE,
            None if space == Some(0) && module.as_global(pointer).is_some() => {
                return Memory::PRIVATE;
            }
            _ => break,
        }
    }
    Memory::all()
}

fn intrinsic_behavior(intrinsic: Intrinsic) -> Behavior {
    if let Some(op) = intrinsic.dx_op() {
        let behavior = operation_behavior(op);
        // An intrinsic may have to stay although its operation need not.
        if behavior.has_side_effects() == (intrinsic.effect() == Effect::Write) {
            return behavior;
        }
    }
    match intrinsic.effect() {
        Effect::Pure if intrinsic.creates_handle() || intrinsic.accesses_resource() => {
            Behavior::reading(Memory::CONSTANT)
        }
        Effect::Pure => Behavior::ARITHMETIC,
        Effect::Lanes => Behavior::CROSS_LANE,
        Effect::Read => Behavior::reading(Memory::SRV | Memory::UAV),
        Effect::Sample => Behavior::reading(Memory::SRV).convergent(),
        Effect::Write => match intrinsic {
            // An input that is loaded is part of the signature, even if nothing uses its value.
            Intrinsic::LoadInput => Behavior::accessing(Memory::INPUT, Memory::STATE),
            Intrinsic::StoreOutput => Behavior::writing(Memory::OUTPUT),
            // It holds its block inside a loop.
            Intrinsic::Break => Behavior::writing(Memory::STATE).convergent(),
            _ if intrinsic.is_hint() => Behavior::writing(Memory::STATE),
            _ => Behavior::ORDERING,
        },
    }
}

fn operation_behavior(op: DxOp) -> Behavior {
    if op.is_wave() {
        return Behavior::CROSS_LANE;
    }
    let behavior = match op.effect() {
        crate::Effect::None => computing_operation(op),
        crate::Effect::Read => Behavior::reading(memory_read_by(op)),
        crate::Effect::Any => writing_operation(op),
        crate::Effect::Barrier | crate::Effect::NoReturn => Behavior::UNKNOWN,
    };
    if op.is_gradient() {
        behavior.convergent()
    } else {
        behavior
    }
}

/// The behavior of an operation that is declared `readnone`.
fn computing_operation(op: DxOp) -> Behavior {
    match op {
        DxOp::LoadInput
        | DxOp::LoadOutputControlPoint
        | DxOp::LoadPatchConstant
        | DxOp::AttributeAtVertex
        | DxOp::EvalSnapped
        | DxOp::EvalSampleIndex
        | DxOp::EvalCentroid => Behavior::reading(Memory::INPUT),
        DxOp::AnnotateHandle
        | DxOp::CreateHandleFromBinding
        | DxOp::CreateHandleFromHeap
        | DxOp::GetNodeRecordPtr
        | DxOp::CreateNodeOutputHandle
        | DxOp::IndexNodeHandle
        | DxOp::AnnotateNodeHandle
        | DxOp::CreateNodeInputRecordHandle
        | DxOp::AnnotateNodeRecordHandle => Behavior::reading(Memory::CONSTANT),
        DxOp::UDiv => Behavior::GUARDED,
        _ => Behavior::ARITHMETIC,
    }
}

/// What an operation that is declared `readonly` reads.
fn memory_read_by(op: DxOp) -> Memory {
    match op {
        DxOp::CreateHandle
        | DxOp::CBufferLoad
        | DxOp::CBufferLoadLegacy
        | DxOp::GetDimensions
        | DxOp::CheckAccessFullyMapped => Memory::CONSTANT,
        DxOp::BufferLoad | DxOp::RawBufferLoad | DxOp::TextureLoad => Memory::SRV | Memory::UAV,
        DxOp::Sample
        | DxOp::SampleBias
        | DxOp::SampleLevel
        | DxOp::SampleGrad
        | DxOp::SampleCmp
        | DxOp::SampleCmpBias
        | DxOp::SampleCmpGrad
        | DxOp::SampleCmpLevel
        | DxOp::SampleCmpLevelZero
        | DxOp::TextureGather
        | DxOp::TextureGatherCmp
        | DxOp::TextureGatherRaw
        | DxOp::CalculateLOD => Memory::SRV,
        _ => Memory::all(),
    }
}

/// The behavior of an operation whose declaration promises nothing.
fn writing_operation(op: DxOp) -> Behavior {
    match op {
        DxOp::BufferStore
        | DxOp::RawBufferStore
        | DxOp::TextureStore
        | DxOp::TextureStoreSample => Behavior::writing(Memory::UAV),
        DxOp::AtomicBinOp | DxOp::AtomicCompareExchange | DxOp::BufferUpdateCounter => {
            Behavior::updating(Memory::UAV)
        }
        DxOp::WriteSamplerFeedback
        | DxOp::WriteSamplerFeedbackBias
        | DxOp::WriteSamplerFeedbackGrad
        | DxOp::WriteSamplerFeedbackLevel => Behavior::updating(Memory::UAV),
        DxOp::StoreOutput
        | DxOp::StorePatchConstant
        | DxOp::StoreVertexOutput
        | DxOp::StorePrimitiveOutput
        | DxOp::EmitIndices => Behavior::writing(Memory::OUTPUT),
        DxOp::EmitStream | DxOp::CutStream | DxOp::EmitThenCutStream => {
            Behavior::updating(Memory::OUTPUT)
        }
        // A write to a UAV that is moved past it would be lost.
        DxOp::Discard => Behavior::accessing(Memory::UAV, Memory::STATE),
        _ => Behavior::UNKNOWN,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn behaviors(text: &str) -> Vec<Behavior> {
        let module = ir::text::parse(text).unwrap();
        let effects = Effects::of(&module);
        let (_, body) = module.bodies().next().unwrap();
        body.insts()
            .map(|inst| effects.of_inst(&module, body, inst))
            .collect()
    }

    #[test]
    fn an_access_touches_the_class_of_its_pointer() {
        let found = behaviors(
            "@shared = addrspace(3) global i32 undef
            define void @f(ptr %unknown, i32 %n) {
              %local = alloca [2 x i32]
              %element = getelementptr i32, ptr %local, i32 %n
              store i32 1, ptr %element
              %a = load i32, ptr addrspace(3) @shared
              %b = load i32, ptr %unknown
              %c = load volatile i32, ptr %local
              %d = udiv i32 1, %n
              ret void
            }",
        );
        let expected = [
            Behavior::GUARDED,
            Behavior::ARITHMETIC,
            Behavior::writing(Memory::PRIVATE),
            Behavior::reading(Memory::GROUPSHARED),
            Behavior::reading(Memory::all()),
            Behavior::ORDERING,
            Behavior::GUARDED,
            Behavior::writing(Memory::STATE),
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn a_buffer_load_reads_the_class_of_its_handle() {
        for (is_writable, memory) in [(0, Memory::SRV), (1, Memory::UAV)] {
            let handle = format!("target(\"dx.TypedBuffer\", float, {is_writable}, 0, 0)");
            let found = behaviors(&format!(
                "declare {{ float, i1 }} @llvm.dx.resource.load.typedbuffer.f32({handle}, i32)
                define void @f({handle} %h) {{
                  %x = call {{ float, i1 }}
                    @llvm.dx.resource.load.typedbuffer.f32({handle} %h, i32 0)
                  ret void
                }}"
            ));
            assert_eq!(found[0], Behavior::reading(memory));
        }
    }

    #[test]
    fn an_operation_keeps_its_facts_apart() {
        let sample = Behavior::reading(Memory::SRV);
        assert_eq!(operation_behavior(DxOp::SampleLevel), sample);
        assert_eq!(operation_behavior(DxOp::Sample), sample.convergent());
        let discard = operation_behavior(DxOp::Discard);
        assert!(
            discard
                .writes
                .intersects(operation_behavior(DxOp::WaveActiveOp).reads)
        );
        assert!(operation_behavior(DxOp::Sin).is_speculatable);
        assert!(!operation_behavior(DxOp::CreateHandleFromHeap).is_speculatable);
        assert!(!operation_behavior(DxOp::DerivFineX).is_speculatable);
        assert_eq!(operation_behavior(DxOp::BufferStore).writes, Memory::UAV);
    }

    #[test]
    fn every_intrinsic_agrees_with_its_row() {
        for intrinsic in Intrinsic::all() {
            let behavior = intrinsic_behavior(intrinsic);
            let name = intrinsic.name();
            let must_stay = intrinsic.effect() == Effect::Write;
            assert_eq!(behavior.has_side_effects(), must_stay, "{name}");
            if intrinsic != Intrinsic::Break {
                assert_eq!(behavior.is_convergent, intrinsic.is_convergent(), "{name}");
            }
        }
    }
}

//! `!dx.counters`: how many instructions of each kind the program has, counted as DXC counts them.

use dxil::{DxOp, GROUPSHARED_SPACE, OpFunctions};
use ir::{
    BinaryOp, Body, CastOp, ConstKind, Global, Linkage, MdId, Module, Op, Type, TypeId, Value,
};
use source::limits;
use strum::{EnumCount, IntoStaticStr, VariantArray};

/// In the order of their names, which is that of the node.
#[derive(Clone, Copy, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
enum Counter {
    ArrayLocalBytes,
    ArrayLocalLdst,
    ArrayStaticBytes,
    ArrayStaticLdst,
    ArrayTgsmBytes,
    ArrayTgsmLdst,
    Atomic,
    Barrier,
    Branches,
    Fence,
    Floats,
    GsCut,
    GsEmit,
    Insts,
    Ints,
    SigLd,
    SigSt,
    TexBias,
    TexCmp,
    TexGrad,
    TexLoad,
    TexNorm,
    TexStore,
    Uints,
}

/// The node of each name and count. Zeros are left out.
pub fn counters(module: &mut Module) -> MdId {
    let counts = count(module);
    let mut operands = Vec::new();
    for (&counter, count) in Counter::VARIANTS.iter().zip(counts) {
        if count != 0 {
            let name: &str = counter.into();
            operands.extend([Some(module.md_string(name)), Some(module.md_i32(count))]);
        }
    }
    module.metadata.node(&operands)
}

fn count(module: &Module) -> [u32; Counter::COUNT] {
    let mut counts = [0_u32; Counter::COUNT];
    let mut add = |counter: Counter, amount: u64| {
        let count = &mut counts[counter as usize];
        *count = count.wrapping_add(amount as u32);
    };
    for (_, global) in module.live_globals() {
        if let Some((bytes, _)) = of_global(module, global) {
            add(bytes, module.types.size(global.ty));
        }
    }
    let operations = OpFunctions::of(module);
    for (_, body) in module.bodies() {
        for inst in body.insts() {
            add(Counter::Insts, 1);
            let op = body[inst].op;
            let counter = match op {
                Op::Alloca { allocated, .. } if is_array(module, allocated) => {
                    add(Counter::ArrayLocalBytes, module.types.size(allocated));
                    None
                }
                Op::Call { .. } => {
                    let operation = operations.op(module, body, inst);
                    for &counter in operation.map_or(&[][..], of_operation) {
                        add(counter, 1);
                    }
                    None
                }
                Op::Load { .. } => of_access(module, body, body.operand(inst, 0)),
                Op::Store { .. } => of_access(module, body, body.operand(inst, 1)),
                Op::Br => (body.operands(inst).len() > 1).then_some(Counter::Branches),
                _ => of_instruction(op),
            };
            if let Some(counter) = counter {
                add(counter, 1);
            }
        }
    }
    counts
}

fn is_array(module: &Module, ty: TypeId) -> bool {
    matches!(module.types[ty], Type::Array { .. })
}

/// The counters of a global array's bytes, and of the accesses to it.
fn of_global(module: &Module, global: &Global) -> Option<(Counter, Counter)> {
    let is_static = !global.is_constant && global.header.linkage == Linkage::Internal;
    match global.space {
        _ if !is_array(module, global.ty) => None,
        GROUPSHARED_SPACE => Some((Counter::ArrayTgsmBytes, Counter::ArrayTgsmLdst)),
        0 if is_static => Some((Counter::ArrayStaticBytes, Counter::ArrayStaticLdst)),
        _ => None,
    }
}

/// The counter of a load or a store, if its address leads to an array.
fn of_access(module: &Module, body: &Body, mut address: Value) -> Option<Counter> {
    for _ in 0..limits::NESTING {
        address = match (body.definition(address), module.const_kind(address)) {
            (Some((Op::Alloca { allocated, .. }, _)), _) => {
                return is_array(module, allocated).then_some(Counter::ArrayLocalLdst);
            }
            (Some((Op::Gep { .. } | Op::Cast(_), operands)), _) => *operands.first()?,
            (_, Some(ConstKind::Expr { operands, .. })) => (*operands.first()?).into(),
            _ => break,
        };
    }
    let (_, accesses) = of_global(module, &module.globals[module.as_global(address)?])?;
    Some(accesses)
}

fn of_instruction(op: Op) -> Option<Counter> {
    use BinaryOp::{AShr, Add, Mul, SDiv, SRem, Sub};
    use CastOp::{FpExt, FpToSi, FpToUi, FpTrunc, SExt, SiToFp, Trunc, UiToFp, ZExt};
    Some(match op {
        Op::Binary(op) if op.is_float() => Counter::Floats,
        Op::Binary(Add | Sub | Mul | SDiv | SRem | AShr) => Counter::Ints,
        Op::Binary(_) | Op::Cast(ZExt) => Counter::Uints,
        Op::Cast(FpToUi | FpToSi | UiToFp | SiToFp | FpTrunc | FpExt) | Op::FCmp(_) => {
            Counter::Floats
        }
        Op::Cast(Trunc | SExt) | Op::ICmp(_) => Counter::Ints,
        Op::AtomicRmw { .. } | Op::CmpXchg { .. } => Counter::Atomic,
        Op::Fence(_) => Counter::Fence,
        _ => return None,
    })
}

/// The counters of a DXIL operation.
fn of_operation(op: DxOp) -> &'static [Counter] {
    use DxOp::{
        Acos, Asin, Atan, AtomicBinOp, AtomicCompareExchange, Barrier, BarrierByMemoryHandle,
        BarrierByMemoryType, BarrierByNodeRecordHandle, Bfi, Bfrev, BufferLoad, BufferStore,
        BufferUpdateCounter, Cos, Countbits, CutStream, Dot2, Dot2AddHalf, Dot3, Dot4,
        Dot4AddI8Packed, Dot4AddU8Packed, EmitStream, EmitThenCutStream, Exp, FAbs, FMax, FMin,
        FirstbitHi, FirstbitLo, FirstbitSHi, Fma, Frc, Hcos, Hsin, Htan, IMad, IMax, IMin, IMul,
        Ibfe, IsFinite, IsInf, IsNaN, IsNormal, LoadInput, LoadOutputControlPoint,
        LoadPatchConstant, Log, Msad, RawBufferLoad, RawBufferStore, Round_ne, Round_ni, Round_pi,
        Round_z, Rsqrt, Sample, SampleBias, SampleCmp, SampleCmpLevel, SampleCmpLevelZero,
        SampleGrad, SampleLevel, Saturate, Sin, Sqrt, StoreOutput, StorePatchConstant,
        StorePrimitiveOutput, StoreVertexOutput, Tan, TextureGather, TextureGatherCmp,
        TextureGatherRaw, TextureLoad, TextureStore, TextureStoreSample, UAddc, UDiv, UMad, UMax,
        UMin, UMul, USubb, Ubfe, WriteSamplerFeedback, WriteSamplerFeedbackBias,
        WriteSamplerFeedbackGrad, WriteSamplerFeedbackLevel,
    };
    match op {
        LoadInput | LoadOutputControlPoint | LoadPatchConstant => &[Counter::SigLd],
        StoreOutput | StorePatchConstant | StoreVertexOutput | StorePrimitiveOutput => {
            &[Counter::SigSt]
        }
        FAbs | Saturate | IsNaN | IsInf | IsFinite | IsNormal | Cos | Sin | Tan | Acos | Asin
        | Atan | Hcos | Hsin | Htan | Exp | Frc | Log | Sqrt | Rsqrt | Round_ne | Round_ni
        | Round_pi | Round_z | FMax | FMin | Fma | Dot2 | Dot3 | Dot4 | Dot2AddHalf => {
            &[Counter::Floats]
        }
        IMax | IMin | IMul | IMad | Ibfe | Dot4AddI8Packed => &[Counter::Ints],
        Bfrev | Countbits | FirstbitLo | FirstbitHi | FirstbitSHi | UMax | UMin | UMul | UDiv
        | UAddc | USubb | UMad | Msad | Ubfe | Bfi | Dot4AddU8Packed => &[Counter::Uints],
        Sample | SampleLevel | TextureGather | TextureGatherRaw => &[Counter::TexNorm],
        SampleBias => &[Counter::TexBias],
        SampleGrad => &[Counter::TexGrad],
        // DXC 1.8 leaves out `SampleCmpGrad` and `SampleCmpBias`.
        SampleCmp | SampleCmpLevelZero | TextureGatherCmp | SampleCmpLevel => &[Counter::TexCmp],
        TextureLoad | BufferLoad | RawBufferLoad => &[Counter::TexLoad],
        TextureStore
        | BufferStore
        | RawBufferStore
        | WriteSamplerFeedback
        | WriteSamplerFeedbackBias
        | WriteSamplerFeedbackLevel
        | WriteSamplerFeedbackGrad
        | TextureStoreSample => &[Counter::TexStore],
        BufferUpdateCounter | AtomicBinOp | AtomicCompareExchange => &[Counter::Atomic],
        Barrier | BarrierByMemoryType | BarrierByMemoryHandle | BarrierByNodeRecordHandle => {
            &[Counter::Barrier]
        }
        EmitStream => &[Counter::GsEmit],
        CutStream => &[Counter::GsCut],
        EmitThenCutStream => &[Counter::GsEmit, Counter::GsCut],
        _ => &[],
    }
}

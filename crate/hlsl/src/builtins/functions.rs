//! Every intrinsic function of HLSL, as a row.

use dxil::DxOp;
use dxil::analysis::intrinsics::Intrinsic as I;
use ir::AtomicOp;

use super::operation::Atomic::{CompareExchange, Update};
use super::operation::Operation::{self, Atomic, ByKind, Components, Dxil, Formula, Llvm, PerLane};
use super::operation::{Formula as F, Reduction};
use super::signature::Pattern::{
    AnyStruct, Destination, InOut, Like, Object, Out, Product, Ray, T, Transposed, Void,
};
use super::signature::common::{
    BOOL, FLOAT, FLOAT2, FLOAT3, FLOAT3X4, FLOAT4, FLOAT4X3, INT, PACKED_I8, PACKED_U8, T1, T3, T4,
    UINT, UINT2, UINT3, UINT4, vector,
};
use super::signature::{Builtin, Parameter, Receivers, Scalars, Shapes, builtins};
use crate::types::scalar::Scalar::{Bool, F16, F32, F64, I16, I32, U16, U32};

// The operation of `WaveMultiPrefixOp`, and then whether it is unsigned, which changes no result.
const PREFIX_SUM: &[u8] = &[0, 0];
const PREFIX_AND: &[u8] = &[1, 0];
const PREFIX_OR: &[u8] = &[2, 0];
const PREFIX_XOR: &[u8] = &[3, 0];
const PREFIX_PRODUCT: &[u8] = &[4, 0];

// The mode of `Pack4x8` and `Unpack4x8`.
const TRUNCATE: &[u8] = &[0];
const CLAMP_UNSIGNED: &[u8] = &[1];
const CLAMP_SIGNED: &[u8] = &[2];
const UNSIGNED: &[u8] = &[0];
const SIGNED: &[u8] = &[1];

/// The rows of one name stand together, and the first that matches a call is taken.
pub static FUNCTIONS: &[Builtin] = builtins! {
    // Lane by lane.
    abs<Numbers>(x: T) -> T => Formula(F::Abs);
    acos<Floats>(x: T) -> T => Llvm(I::Acos);
    asin<Floats>(x: T) -> T => Llvm(I::Asin);
    atan<Floats>(x: T) -> T => Llvm(I::Atan);
    atan2<Floats>(y: T, x: T) -> T => Llvm(I::ShaderAtan2);
    ceil<Floats>(x: T) -> T => Llvm(I::Ceil);
    clamp<Numbers>(x: T, min: T, max: T) -> T => ByKind(I::NClamp, I::SClamp, I::UClamp);
    cos<Floats>(x: T) -> T => Llvm(I::Cos);
    cosh<Floats>(x: T) -> T => Llvm(I::Cosh);
    degrees<Floats>(x: T) -> T => Llvm(I::Degrees);
    exp<Floats>(x: T) -> T => Llvm(I::Exp);
    exp2<Floats>(x: T) -> T => Llvm(I::Exp2);
    floor<Floats>(x: T) -> T => Llvm(I::Floor);
    fma<Double>(a: T, b: T, c: T) -> T => Llvm(I::Fma);
    fmod<Floats>(a: T, b: T) -> T => Formula(F::Fmod);
    frac<Floats>(x: T) -> T => Llvm(I::Frac);
    frexp<Float32>(x: T, exponent: Out(&T)) -> T => Formula(F::Frexp);
    isfinite<Floats>(x: T) -> Like(Bool) => Formula(F::IsFinite);
    isinf<Floats>(x: T) -> Like(Bool) => Llvm(I::IsInf);
    isnan<Floats>(x: T) -> Like(Bool) => Llvm(I::IsNan);
    ldexp<Floats>(x: T, exponent: T) -> T => Formula(F::Ldexp);
    lerp<Floats>(a: T, b: T, s: T) -> T => Llvm(I::Lerp);
    log<Floats>(x: T) -> T => Llvm(I::Log);
    log10<Floats>(x: T) -> T => Llvm(I::Log10);
    log2<Floats>(x: T) -> T => Llvm(I::Log2);
    mad<Numbers>(a: T, b: T, c: T) -> T => ByKind(I::FMulAdd, I::IMad, I::UMad);
    max<Numbers>(a: T, b: T) -> T => ByKind(I::MaxNum, I::SMax, I::UMax);
    min<Numbers>(a: T, b: T) -> T => ByKind(I::MinNum, I::SMin, I::UMin);
    modf<Floats>(x: T, whole: Out(&T)) -> T => Formula(F::Modf);
    pow<Floats>(x: T, y: T) -> T => Formula(F::Pow);
    radians<Floats>(x: T) -> T => Llvm(I::Radians);
    rcp<FloatsAndDouble>(x: T) -> T => Llvm(I::Rcp);
    round<Floats>(x: T) -> T => Llvm(I::RoundEven);
    rsqrt<Floats>(x: T) -> T => Llvm(I::Rsqrt);
    saturate<FloatsAndDouble>(x: T) -> T => Llvm(I::Saturate);
    sign<Numbers>(x: T) -> Like(I32) => Formula(F::Sign);
    sin<Floats>(x: T) -> T => Llvm(I::Sin);
    sincos<Floats>(x: T, sine: Out(&T), cosine: Out(&T)) -> Void => Formula(F::SinCos);
    sinh<Floats>(x: T) -> T => Llvm(I::Sinh);
    smoothstep<Floats>(min: T, max: T, x: T) -> T => Formula(F::SmoothStep);
    sqrt<Floats>(x: T) -> T => Llvm(I::Sqrt);
    step<Floats>(edge: T, x: T) -> T => Llvm(I::Step);
    tan<Floats>(x: T) -> T => Llvm(I::Tan);
    tanh<Floats>(x: T) -> T => Llvm(I::Tanh);
    trunc<Floats>(x: T) -> T => Llvm(I::Trunc);

    // Logic. `select` is the conditional operator of HLSL 2018, and is checked as that is.
    all<Any>(x: T) -> BOOL => Formula(F::All);
    any<Any>(x: T) -> BOOL => Formula(F::Any);
    and(a: Like(Bool), b: Like(Bool)) -> Like(Bool) => Formula(F::And);
    or(a: Like(Bool), b: Like(Bool)) -> Like(Bool) => Formula(F::Or);

    // Bits.
    asdouble(low: Like(U32), high: Like(U32)) -> Like(F64) => Llvm(I::AsDouble);
    asfloat<Bits32>(x: T) -> Like(F32) => Formula(F::Bitcast);
    asfloat16<Bits16>(x: T) -> Like(F16) => Formula(F::Bitcast);
    asint<Bits32>(x: T) -> Like(I32) => Formula(F::Bitcast);
    asint16<Bits16>(x: T) -> Like(I16) => Formula(F::Bitcast);
    asuint<Bits32>(x: T) -> Like(U32) => Formula(F::Bitcast);
    asuint(x: Like(F64), low: Out(&Like(U32)), high: Out(&Like(U32))) -> Void => Formula(F::SplitDouble);
    asuint16<Bits16>(x: T) -> Like(U16) => Formula(F::Bitcast);
    countbits<Integers>(x: T) -> Like(U32) => Formula(F::CountBits);
    f16tof32(x: Like(U32)) -> Like(F32) => Llvm(I::F16ToF32);
    f32tof16(x: Like(F32)) -> Like(U32) => Llvm(I::F32ToF16);
    firstbithigh<Integers>(x: T) -> Like(U32) => Formula(F::FirstBitHigh);
    firstbitlow<Integers>(x: T) -> Like(U32) => Llvm(I::FirstBitLow);
    reversebits<Integers>(x: T) -> T => Llvm(I::BitReverse);
    AddUint64<Any, Vectors>(a: Like(U32), b: Like(U32)) -> Like(U32) => Formula(F::AddUint64);
    D3DCOLORtoUBYTE4(color: FLOAT4) -> vector(I32, 4) => Formula(F::ColorToBytes);
    msad4(reference: UINT, source: UINT2, sums: UINT4) -> UINT4 => Formula(F::Msad4);
    dot2add(a: vector(F16, 2), b: vector(F16, 2), sum: FLOAT) -> FLOAT => Dxil(DxOp::Dot2AddHalf, &[]);
    dot4add_i8packed(a: UINT, b: UINT, sum: INT) -> INT => Dxil(DxOp::Dot4AddI8Packed, &[]);
    dot4add_u8packed(a: UINT, b: UINT, sum: UINT) -> UINT => Dxil(DxOp::Dot4AddU8Packed, &[]);
    pack_s8<Integers16Or32>(x: T4) -> PACKED_I8 => Dxil(DxOp::Pack4x8, TRUNCATE);
    pack_u8<Integers16Or32>(x: T4) -> PACKED_U8 => Dxil(DxOp::Pack4x8, TRUNCATE);
    pack_clamp_s8<Signed16Or32>(x: T4) -> PACKED_I8 => Dxil(DxOp::Pack4x8, CLAMP_SIGNED);
    pack_clamp_u8<Signed16Or32>(x: T4) -> PACKED_U8 => Dxil(DxOp::Pack4x8, CLAMP_UNSIGNED);
    unpack_s8s16(x: PACKED_I8) -> vector(I16, 4) => Dxil(DxOp::Unpack4x8, SIGNED);
    unpack_s8s32(x: PACKED_I8) -> vector(I32, 4) => Dxil(DxOp::Unpack4x8, SIGNED);
    unpack_u8u16(x: PACKED_U8) -> vector(U16, 4) => Dxil(DxOp::Unpack4x8, UNSIGNED);
    unpack_u8u32(x: PACKED_U8) -> UINT4 => Dxil(DxOp::Unpack4x8, UNSIGNED);

    // Geometry.
    cross<Floats>(a: T3, b: T3) -> T3 => Llvm(I::Cross);
    determinant<Floats, SquareMatrices>(x: T) -> T1 => Formula(F::Determinant);
    distance<Floats, Vectors>(a: T, b: T) -> T1 => Formula(F::Distance);
    dot<Numbers, Vectors>(a: T, b: T) -> T1 => Formula(F::Dot);
    dst<Numbers>(a: T4, b: T4) -> T4 => Formula(F::DistanceVector);
    faceforward<Floats, Vectors>(normal: T, incident: T, reference: T) -> T => Formula(F::FaceForward);
    length<Floats, Vectors>(x: T) -> T1 => Formula(F::Length);
    lit<Floats>(n_dot_l: T1, n_dot_h: T1, exponent: T1) -> T4 => Formula(F::Lit);
    mul<Numbers>(a: Product, b: Product) -> Product => Formula(F::Mul);
    normalize<Floats, Vectors>(x: T) -> T => Formula(F::Normalize);
    reflect<Floats, Vectors>(incident: T, normal: T) -> T => Formula(F::Reflect);
    refract<Floats, Vectors>(incident: T, normal: T, ratio: T1) -> T => Formula(F::Refract);
    transpose<Any, Matrices>(x: T) -> Transposed => Formula(F::Transpose);

    // Pixel shaders.
    clip(x: Like(F32)) -> Void => Formula(F::Clip);
    ddx<Floats>(x: T) -> T => Llvm(I::DdxCoarse);
    ddx_coarse<Floats>(x: T) -> T => Llvm(I::DdxCoarse);
    ddx_fine<Floats>(x: T) -> T => Llvm(I::DdxFine);
    ddy<Floats>(x: T) -> T => Llvm(I::DdyCoarse);
    ddy_coarse<Floats>(x: T) -> T => Llvm(I::DdyCoarse);
    ddy_fine<Floats>(x: T) -> T => Llvm(I::DdyFine);
    fwidth<Floats>(x: T) -> T => Formula(F::Fwidth);
    EvaluateAttributeAtSample<Numbers>(input: T, sample: UINT) -> T => Llvm(I::EvaluateAtSample);
    EvaluateAttributeCentroid<Numbers>(input: T) -> T => Llvm(I::EvaluateAtCentroid);
    EvaluateAttributeSnapped<Numbers>(input: T, offset: vector(I32, 2)) -> T => Formula(F::EvaluateSnapped);
    GetAttributeAtVertex<Numbers>(input: T, vertex: UINT) -> T => Llvm(I::AttributeAtVertex);
    GetRenderTargetSampleCount() -> UINT => Dxil(DxOp::RenderTargetGetSampleCount, &[]);
    GetRenderTargetSamplePosition(sample: INT) -> FLOAT2 => Dxil(DxOp::RenderTargetGetSamplePosition, &[]);
    IsHelperLane() -> BOOL => Dxil(DxOp::IsHelperLane, &[]);

    // Resources and shared memory.
    CheckAccessFullyMapped<Unsigned>(status: T1) -> BOOL => Formula(F::Any);
    NonUniformResourceIndex<Any>(index: T) -> T => Formula(F::NonUniform);
    AllMemoryBarrier() -> Void => Llvm(I::AllBarrier);
    AllMemoryBarrierWithGroupSync() -> Void => Llvm(I::AllBarrierSync);
    DeviceMemoryBarrier() -> Void => Llvm(I::DeviceBarrier);
    DeviceMemoryBarrierWithGroupSync() -> Void => Llvm(I::DeviceBarrierSync);
    GroupMemoryBarrier() -> Void => Llvm(I::GroupBarrier);
    GroupMemoryBarrierWithGroupSync() -> Void => Llvm(I::GroupBarrierSync);
    Barrier(memory: UINT, semantics: UINT) -> Void => Dxil(DxOp::BarrierByMemoryType, &[]);
    Barrier(resource: Object(Receivers::Writable), semantics: UINT) -> Void => Dxil(DxOp::BarrierByMemoryHandle, &[]);
    InterlockedAdd<AtomicIntegers>(destination: Destination, value: T1; original: Out(&T1)) -> Void => Atomic(Update(AtomicOp::Add));
    InterlockedAnd<AtomicIntegers>(destination: Destination, value: T1; original: Out(&T1)) -> Void => Atomic(Update(AtomicOp::And));
    InterlockedMax<AtomicIntegers>(destination: Destination, value: T1; original: Out(&T1)) -> Void => Atomic(Update(AtomicOp::Max));
    InterlockedMin<AtomicIntegers>(destination: Destination, value: T1; original: Out(&T1)) -> Void => Atomic(Update(AtomicOp::Min));
    InterlockedOr<AtomicIntegers>(destination: Destination, value: T1; original: Out(&T1)) -> Void => Atomic(Update(AtomicOp::Or));
    InterlockedXor<AtomicIntegers>(destination: Destination, value: T1; original: Out(&T1)) -> Void => Atomic(Update(AtomicOp::Xor));
    InterlockedExchange<AtomicIntegers>(destination: Destination, value: T1, original: Out(&T1)) -> Void => Atomic(Update(AtomicOp::Xchg));
    InterlockedExchange<AtomicFloat>(destination: Destination, value: T1, original: Out(&T1)) -> Void => Atomic(Update(AtomicOp::Xchg));
    InterlockedCompareStore<AtomicIntegers>(destination: Destination, expected: T1, value: T1) -> Void => Atomic(CompareExchange);
    InterlockedCompareStoreFloatBitwise<AtomicFloat>(destination: Destination, expected: T1, value: T1) -> Void => Atomic(CompareExchange);
    InterlockedCompareExchange<AtomicIntegers>(
        destination: Destination, expected: T1, value: T1, original: Out(&T1)
    ) -> Void => Atomic(CompareExchange);
    InterlockedCompareExchangeFloatBitwise<AtomicFloat>(
        destination: Destination, expected: T1, value: T1, original: Out(&T1)
    ) -> Void => Atomic(CompareExchange);

    // Waves and quads.
    WaveIsFirstLane() -> BOOL => Llvm(I::WaveIsFirstLane);
    WaveGetLaneIndex() -> UINT => Llvm(I::WaveLaneIndex);
    WaveGetLaneCount() -> UINT => Llvm(I::WaveLaneCount);
    WaveActiveAnyTrue(condition: BOOL) -> BOOL => Llvm(I::WaveAny);
    WaveActiveAllTrue(condition: BOOL) -> BOOL => Llvm(I::WaveAll);
    WaveActiveAllEqual<Any>(x: T) -> Like(Bool) => Llvm(I::WaveAllEqual);
    WaveActiveBallot(condition: BOOL) -> UINT4 => Dxil(DxOp::WaveActiveBallot, &[]);
    WaveActiveCountBits(condition: BOOL) -> UINT => Llvm(I::WaveCountBits);
    WaveActiveSum<Numbers>(x: T) -> T => ByKind(I::WaveSum, I::WaveSum, I::WaveUSum);
    WaveActiveProduct<Numbers>(x: T) -> T => ByKind(I::WaveProduct, I::WaveProduct, I::WaveUProduct);
    WaveActiveMin<Numbers>(x: T) -> T => ByKind(I::WaveMin, I::WaveMin, I::WaveUMin);
    WaveActiveMax<Numbers>(x: T) -> T => ByKind(I::WaveMax, I::WaveMax, I::WaveUMax);
    WaveActiveBitAnd<Unsigned>(x: T) -> T => Llvm(I::WaveAnd);
    WaveActiveBitOr<Unsigned>(x: T) -> T => Llvm(I::WaveOr);
    WaveActiveBitXor<Unsigned>(x: T) -> T => Llvm(I::WaveXor);
    WaveReadLaneAt<Any>(x: T, lane: UINT) -> T => Llvm(I::WaveReadLane);
    WaveReadLaneFirst<Any>(x: T) -> T => Llvm(I::WaveReadFirstLane);
    WavePrefixCountBits(condition: BOOL) -> UINT => Llvm(I::WavePrefixCountBits);
    WavePrefixSum<Numbers>(x: T) -> T => ByKind(I::WavePrefixSum, I::WavePrefixSum, I::WavePrefixUSum);
    WavePrefixProduct<Numbers>(x: T) -> T => ByKind(I::WavePrefixProduct, I::WavePrefixProduct, I::WavePrefixUProduct);
    WaveMatch<Numbers>(x: T) -> UINT4 => Formula(F::WaveMatch);
    WaveMultiPrefixBitAnd<Integers>(x: T, mask: UINT4) -> T => PerLane(DxOp::WaveMultiPrefixOp, PREFIX_AND);
    WaveMultiPrefixBitOr<Integers>(x: T, mask: UINT4) -> T => PerLane(DxOp::WaveMultiPrefixOp, PREFIX_OR);
    WaveMultiPrefixBitXor<Integers>(x: T, mask: UINT4) -> T => PerLane(DxOp::WaveMultiPrefixOp, PREFIX_XOR);
    WaveMultiPrefixSum<Numbers>(x: T, mask: UINT4) -> T => PerLane(DxOp::WaveMultiPrefixOp, PREFIX_SUM);
    WaveMultiPrefixProduct<Numbers>(x: T, mask: UINT4) -> T => PerLane(DxOp::WaveMultiPrefixOp, PREFIX_PRODUCT);
    WaveMultiPrefixCountBits(condition: BOOL, mask: UINT4) -> UINT => Dxil(DxOp::WaveMultiPrefixBitCount, &[]);
    QuadReadLaneAt<Numbers>(x: T, lane: UINT) -> T => PerLane(DxOp::QuadReadLaneAt, &[]);
    QuadReadAcrossX<Numbers>(x: T) -> T => Llvm(I::QuadAcrossX);
    QuadReadAcrossY<Numbers>(x: T) -> T => Llvm(I::QuadAcrossY);
    QuadReadAcrossDiagonal<Numbers>(x: T) -> T => Llvm(I::QuadAcrossDiagonal);
    QuadAny(condition: BOOL) -> BOOL => Formula(F::QuadAny);
    QuadAll(condition: BOOL) -> BOOL => Formula(F::QuadAll);

    // Tessellation.
    ProcessIsolineTessFactors(detail: FLOAT, density: FLOAT, rounded_detail: Out(&FLOAT), rounded_density: Out(&FLOAT)) -> Void => Formula(F::IsolineFactors);
    ProcessTriTessFactorsAvg(edges: FLOAT3, scale: FLOAT, rounded: Out(&FLOAT3), inside: Out(&FLOAT), unrounded: Out(&FLOAT)) -> Void => AVERAGE;
    ProcessTriTessFactorsMax(edges: FLOAT3, scale: FLOAT, rounded: Out(&FLOAT3), inside: Out(&FLOAT), unrounded: Out(&FLOAT)) -> Void => MAX;
    ProcessTriTessFactorsMin(edges: FLOAT3, scale: FLOAT, rounded: Out(&FLOAT3), inside: Out(&FLOAT), unrounded: Out(&FLOAT)) -> Void => MIN;
    ProcessQuadTessFactorsAvg(edges: FLOAT4, scale: FLOAT, rounded: Out(&FLOAT4), inside: Out(&FLOAT2), unrounded: Out(&FLOAT2)) -> Void => AVERAGE;
    ProcessQuadTessFactorsMax(edges: FLOAT4, scale: FLOAT, rounded: Out(&FLOAT4), inside: Out(&FLOAT2), unrounded: Out(&FLOAT2)) -> Void => MAX;
    ProcessQuadTessFactorsMin(edges: FLOAT4, scale: FLOAT, rounded: Out(&FLOAT4), inside: Out(&FLOAT2), unrounded: Out(&FLOAT2)) -> Void => MIN;
    Process2DQuadTessFactorsAvg(edges: FLOAT4, scale: FLOAT2, rounded: Out(&FLOAT4), inside: Out(&FLOAT2), unrounded: Out(&FLOAT2)) -> Void => AVERAGE;
    Process2DQuadTessFactorsMax(edges: FLOAT4, scale: FLOAT2, rounded: Out(&FLOAT4), inside: Out(&FLOAT2), unrounded: Out(&FLOAT2)) -> Void => MAX;
    Process2DQuadTessFactorsMin(edges: FLOAT4, scale: FLOAT2, rounded: Out(&FLOAT4), inside: Out(&FLOAT2), unrounded: Out(&FLOAT2)) -> Void => MIN;

    // Mesh shaders.
    SetMeshOutputCounts(vertices: UINT, primitives: UINT) -> Void => Dxil(DxOp::SetMeshOutputCounts, &[]);
    DispatchMesh(x: UINT, y: UINT, z: UINT, payload: AnyStruct) -> Void => Dxil(DxOp::DispatchMesh, &[]);

    // Ray tracing.
    TraceRay(
        scene: Object(Receivers::AccelerationStructure), flags: UINT, mask: UINT, hit_group: UINT,
        geometry_stride: UINT, miss_shader: UINT, ray: Ray, payload: InOut(&AnyStruct)
    ) -> Void => Dxil(DxOp::TraceRay, &[]);
    ReportHit(distance: FLOAT, kind: UINT, attributes: AnyStruct) -> BOOL => Dxil(DxOp::ReportHit, &[]);
    CallShader(shader: UINT, parameter: InOut(&AnyStruct)) -> Void => Dxil(DxOp::CallShader, &[]);
    IgnoreHit() -> Void => Dxil(DxOp::IgnoreHit, &[]);
    AcceptHitAndEndSearch() -> Void => Dxil(DxOp::AcceptHitAndEndSearch, &[]);
    DispatchRaysIndex() -> UINT3 => Components(DxOp::DispatchRaysIndex);
    DispatchRaysDimensions() -> UINT3 => Components(DxOp::DispatchRaysDimensions);
    WorldRayOrigin() -> FLOAT3 => Components(DxOp::WorldRayOrigin);
    WorldRayDirection() -> FLOAT3 => Components(DxOp::WorldRayDirection);
    ObjectRayOrigin() -> FLOAT3 => Components(DxOp::ObjectRayOrigin);
    ObjectRayDirection() -> FLOAT3 => Components(DxOp::ObjectRayDirection);
    RayTMin() -> FLOAT => Dxil(DxOp::RayTMin, &[]);
    RayTCurrent() -> FLOAT => Dxil(DxOp::RayTCurrent, &[]);
    RayFlags() -> UINT => Dxil(DxOp::RayFlags, &[]);
    PrimitiveIndex() -> UINT => Dxil(DxOp::PrimitiveIndex, &[]);
    InstanceID() -> UINT => Dxil(DxOp::InstanceID, &[]);
    InstanceIndex() -> UINT => Dxil(DxOp::InstanceIndex, &[]);
    GeometryIndex() -> UINT => Dxil(DxOp::GeometryIndex, &[]);
    HitKind() -> UINT => Dxil(DxOp::HitKind, &[]);
    ObjectToWorld() -> FLOAT3X4 => Components(DxOp::ObjectToWorld);
    ObjectToWorld3x4() -> FLOAT3X4 => Components(DxOp::ObjectToWorld);
    ObjectToWorld4x3() -> FLOAT4X3 => Operation::Transposed(DxOp::ObjectToWorld);
    WorldToObject() -> FLOAT3X4 => Components(DxOp::WorldToObject);
    WorldToObject3x4() -> FLOAT3X4 => Components(DxOp::WorldToObject);
    WorldToObject4x3() -> FLOAT4X3 => Operation::Transposed(DxOp::WorldToObject);
};

const AVERAGE: Operation = Formula(F::TessFactors(Reduction::Average));
const MAX: Operation = Formula(F::TessFactors(Reduction::Max));
const MIN: Operation = Formula(F::TessFactors(Reduction::Min));

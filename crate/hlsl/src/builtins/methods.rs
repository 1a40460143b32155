//! Every method of HLSL's built-in objects, as a row.

use dxil::DxOp;
use dxil::analysis::intrinsics::Intrinsic as I;
use ir::AtomicOp;

use super::operation::Atomic::{CompareExchange, Update};
use super::operation::Method as M;
use super::operation::Operation::{
    self, Atomic, Components, Dxil, Gather, Method, Texture, Transposed,
};
use super::signature::Pattern::{
    self, Chosen, Coordinates, Dimension, Element, Gathered, Gradient, Location, Object, Offset,
    Only, Out, Ray, Void,
};
use super::signature::common::{
    BOOL, FLOAT, FLOAT2, FLOAT3, FLOAT3X4, FLOAT4X3, INT, STATUS, T1, UINT, UINT2, UINT3, UINT4,
    UINT64,
};
use super::signature::{Builtin, Parameter, Receivers, Scalars, Shapes, builtins};

const SAMPLER: Pattern = Object(Receivers::Sampler);
const COMPARER: Pattern = Object(Receivers::ComparisonSampler);
const ANY_SAMPLER: Pattern = Object(Receivers::AnySampler);
const TEXTURE: Pattern = Object(Receivers::Flat);

/// An intrinsic that takes a `clamp` in every call, or in none.
const fn texture(intrinsic: I) -> Operation {
    Texture(intrinsic, intrinsic)
}

/// The first row that matches a call is taken. A texture's intrinsic takes the row's parameters in
/// the row's order, without `status`.
pub static METHODS: &[Builtin] = builtins! {
    // Sampling.
    @Sampled Sample(sampler: SAMPLER, at: Coordinates; offset: Offset, clamp: FLOAT, status: STATUS) -> Element => Texture(I::Sample, I::SampleClamp);
    @Sampled SampleBias(
        sampler: SAMPLER, at: Coordinates, bias: FLOAT; offset: Offset, clamp: FLOAT, status: STATUS
    ) -> Element => Texture(I::SampleBias, I::SampleBiasClamp);
    @Sampled SampleGrad(
        sampler: SAMPLER, at: Coordinates, ddx: Gradient, ddy: Gradient; offset: Offset, clamp: FLOAT, status: STATUS
    ) -> Element => Texture(I::SampleGrad, I::SampleGradClamp);
    @Sampled SampleLevel(sampler: SAMPLER, at: Coordinates, level: FLOAT; offset: Offset, status: STATUS) -> Element => texture(I::SampleLevel);
    @Compared SampleCmp(
        sampler: COMPARER, at: Coordinates, reference: FLOAT; offset: Offset, clamp: FLOAT, status: STATUS
    ) -> FLOAT => Texture(I::SampleCmp, I::SampleCmpClamp);
    @Compared SampleCmpBias(
        sampler: COMPARER, at: Coordinates, reference: FLOAT, bias: FLOAT; offset: Offset, clamp: FLOAT, status: STATUS
    ) -> FLOAT => texture(I::SampleCmpBias);
    @Compared SampleCmpGrad(
        sampler: COMPARER, at: Coordinates, reference: FLOAT, ddx: Gradient, ddy: Gradient;
        offset: Offset, clamp: FLOAT, status: STATUS
    ) -> FLOAT => texture(I::SampleCmpGrad);
    @Compared SampleCmpLevel(
        sampler: COMPARER, at: Coordinates, reference: FLOAT, level: FLOAT; offset: Offset, status: STATUS
    ) -> FLOAT => texture(I::SampleCmpLevel);
    @Compared SampleCmpLevelZero(
        sampler: COMPARER, at: Coordinates, reference: FLOAT; offset: Offset, status: STATUS
    ) -> FLOAT => texture(I::SampleCmpLevelZero);
    @Sampled CalculateLevelOfDetail(sampler: ANY_SAMPLER, at: Gradient) -> FLOAT => texture(I::CalculateLod);
    @Sampled CalculateLevelOfDetailUnclamped(sampler: ANY_SAMPLER, at: Gradient) -> FLOAT => texture(I::CalculateLodUnclamped);

    // Gathering, with one offset or with one for each texel.
    @Gathered Gather(sampler: SAMPLER, at: Coordinates; offset: Offset, status: STATUS) -> Gathered => Gather(0);
    @Gathered GatherRed(sampler: SAMPLER, at: Coordinates; offset: Offset, status: STATUS) -> Gathered => Gather(0);
    @Flat GatherRed(
        sampler: SAMPLER, at: Coordinates,
        offset: Offset, offset2: Offset, offset3: Offset, offset4: Offset; status: STATUS
    ) -> Gathered => Gather(0);
    @Gathered GatherGreen(sampler: SAMPLER, at: Coordinates; offset: Offset, status: STATUS) -> Gathered => Gather(1);
    @Flat GatherGreen(
        sampler: SAMPLER, at: Coordinates,
        offset: Offset, offset2: Offset, offset3: Offset, offset4: Offset; status: STATUS
    ) -> Gathered => Gather(1);
    @Gathered GatherBlue(sampler: SAMPLER, at: Coordinates; offset: Offset, status: STATUS) -> Gathered => Gather(2);
    @Flat GatherBlue(
        sampler: SAMPLER, at: Coordinates,
        offset: Offset, offset2: Offset, offset3: Offset, offset4: Offset; status: STATUS
    ) -> Gathered => Gather(2);
    @Gathered GatherAlpha(sampler: SAMPLER, at: Coordinates; offset: Offset, status: STATUS) -> Gathered => Gather(3);
    @Flat GatherAlpha(
        sampler: SAMPLER, at: Coordinates,
        offset: Offset, offset2: Offset, offset3: Offset, offset4: Offset; status: STATUS
    ) -> Gathered => Gather(3);
    @Gathered GatherCmp(sampler: COMPARER, at: Coordinates, reference: FLOAT; offset: Offset, status: STATUS) -> Gathered => Gather(0);
    @Gathered GatherCmpRed(sampler: COMPARER, at: Coordinates, reference: FLOAT; offset: Offset, status: STATUS) -> Gathered => Gather(0);
    @Flat GatherCmpRed(
        sampler: COMPARER, at: Coordinates, reference: FLOAT,
        offset: Offset, offset2: Offset, offset3: Offset, offset4: Offset; status: STATUS
    ) -> Gathered => Gather(0);
    @Gathered GatherCmpGreen(sampler: COMPARER, at: Coordinates, reference: FLOAT; offset: Offset, status: STATUS) -> Gathered => Gather(1);
    @Flat GatherCmpGreen(
        sampler: COMPARER, at: Coordinates, reference: FLOAT,
        offset: Offset, offset2: Offset, offset3: Offset, offset4: Offset; status: STATUS
    ) -> Gathered => Gather(1);
    @Gathered GatherCmpBlue(sampler: COMPARER, at: Coordinates, reference: FLOAT; offset: Offset, status: STATUS) -> Gathered => Gather(2);
    @Flat GatherCmpBlue(
        sampler: COMPARER, at: Coordinates, reference: FLOAT,
        offset: Offset, offset2: Offset, offset3: Offset, offset4: Offset; status: STATUS
    ) -> Gathered => Gather(2);
    @Gathered GatherCmpAlpha(sampler: COMPARER, at: Coordinates, reference: FLOAT; offset: Offset, status: STATUS) -> Gathered => Gather(3);
    @Flat GatherCmpAlpha(
        sampler: COMPARER, at: Coordinates, reference: FLOAT,
        offset: Offset, offset2: Offset, offset3: Offset, offset4: Offset; status: STATUS
    ) -> Gathered => Gather(3);
    @Flat GatherRaw(sampler: SAMPLER, at: Coordinates; offset: Offset, status: STATUS) -> Gathered => texture(I::GatherRaw);

    // Sampler feedback.
    @Feedback WriteSamplerFeedback(texture: TEXTURE, sampler: SAMPLER, at: Coordinates; clamp: FLOAT) -> Void => texture(I::WriteFeedback);
    @Feedback WriteSamplerFeedbackBias(
        texture: TEXTURE, sampler: SAMPLER, at: Coordinates, bias: FLOAT; clamp: FLOAT
    ) -> Void => texture(I::WriteFeedbackBias);
    @Feedback WriteSamplerFeedbackGrad(
        texture: TEXTURE, sampler: SAMPLER, at: Coordinates, ddx: Gradient, ddy: Gradient; clamp: FLOAT
    ) -> Void => texture(I::WriteFeedbackGrad);
    @Feedback WriteSamplerFeedbackLevel(
        texture: TEXTURE, sampler: SAMPLER, at: Coordinates, level: FLOAT
    ) -> Void => texture(I::WriteFeedbackLevel);

    // Sizes.
    @Sampled GetDimensions(
        level: UINT, width: Out(&UINT), height: Out(&Dimension(1)), depth: Out(&Dimension(2)), count: Out(&UINT)
    ) -> Void => Method(M::Dimensions);
    @Textures GetDimensions(
        width: Out(&UINT), height: Out(&Dimension(1)), depth: Out(&Dimension(2)),
        count: Out(&Only(Receivers::Multisampled, &UINT))
    ) -> Void => Method(M::Dimensions);
    @Buffers GetDimensions(width: Out(&UINT), stride: Out(&Only(Receivers::Structured, &UINT))) -> Void => Method(M::Dimensions);
    @Multisampled GetSamplePosition(sample: INT) -> FLOAT2 => texture(I::SamplePosition);

    // Elements.
    @Loaded Load(
        location: Location, sample: Only(Receivers::Multisampled, &INT);
        offset: Only(Receivers::ReadOnly, &Offset), status: STATUS
    ) -> Element => Method(M::Load);
    @Indexed Load(location: INT; status: STATUS) -> Element => Method(M::Load);
    @Counted IncrementCounter() -> UINT => Method(M::Count(1));
    @Counted DecrementCounter() -> UINT => Method(M::Count(-1));
    @Append Append(value: Element) -> Void => Method(M::Append);
    @Consume Consume() -> Element => Method(M::Consume);

    // Bytes.
    @Bytes Load(location: UINT; status: STATUS) -> Chosen => Method(M::Load);
    @Bytes Load2(location: UINT; status: STATUS) -> UINT2 => Method(M::Load);
    @Bytes Load3(location: UINT; status: STATUS) -> UINT3 => Method(M::Load);
    @Bytes Load4(location: UINT; status: STATUS) -> UINT4 => Method(M::Load);
    @WritableBytes Store(location: UINT, value: Chosen) -> Void => Method(M::Store);
    @WritableBytes Store2(location: UINT, value: UINT2) -> Void => Method(M::Store);
    @WritableBytes Store3(location: UINT, value: UINT3) -> Void => Method(M::Store);
    @WritableBytes Store4(location: UINT, value: UINT4) -> Void => Method(M::Store);
    @WritableBytes InterlockedAdd(location: UINT, value: UINT; original: Out(&UINT)) -> Void => Atomic(Update(AtomicOp::Add));
    @WritableBytes InterlockedAnd(location: UINT, value: UINT; original: Out(&UINT)) -> Void => Atomic(Update(AtomicOp::And));
    @WritableBytes InterlockedOr(location: UINT, value: UINT; original: Out(&UINT)) -> Void => Atomic(Update(AtomicOp::Or));
    @WritableBytes InterlockedXor(location: UINT, value: UINT; original: Out(&UINT)) -> Void => Atomic(Update(AtomicOp::Xor));
    @WritableBytes InterlockedMax<Integers32>(location: UINT, value: T1; original: Out(&UINT)) -> Void => Atomic(Update(AtomicOp::Max));
    @WritableBytes InterlockedMin<Integers32>(location: UINT, value: T1; original: Out(&UINT)) -> Void => Atomic(Update(AtomicOp::Min));
    @WritableBytes InterlockedExchange(location: UINT, value: UINT, original: Out(&UINT)) -> Void => Atomic(Update(AtomicOp::Xchg));
    @WritableBytes InterlockedCompareStore(location: UINT, expected: UINT, value: UINT) -> Void => Atomic(CompareExchange);
    @WritableBytes InterlockedCompareExchange(
        location: UINT, expected: UINT, value: UINT, original: Out(&UINT)
    ) -> Void => Atomic(CompareExchange);
    @WritableBytes InterlockedAdd64(location: UINT, value: UINT64; original: Out(&UINT64)) -> Void => Atomic(Update(AtomicOp::Add));
    @WritableBytes InterlockedAnd64(location: UINT, value: UINT64; original: Out(&UINT64)) -> Void => Atomic(Update(AtomicOp::And));
    @WritableBytes InterlockedOr64(location: UINT, value: UINT64; original: Out(&UINT64)) -> Void => Atomic(Update(AtomicOp::Or));
    @WritableBytes InterlockedXor64(location: UINT, value: UINT64; original: Out(&UINT64)) -> Void => Atomic(Update(AtomicOp::Xor));
    @WritableBytes InterlockedMax64<Integers64>(location: UINT, value: T1; original: Out(&UINT64)) -> Void => Atomic(Update(AtomicOp::Max));
    @WritableBytes InterlockedMin64<Integers64>(location: UINT, value: T1; original: Out(&UINT64)) -> Void => Atomic(Update(AtomicOp::Min));
    @WritableBytes InterlockedExchange64(location: UINT, value: UINT64, original: Out(&UINT64)) -> Void => Atomic(Update(AtomicOp::Xchg));
    @WritableBytes InterlockedCompareStore64(location: UINT, expected: UINT64, value: UINT64) -> Void => Atomic(CompareExchange);
    @WritableBytes InterlockedCompareExchange64(
        location: UINT, expected: UINT64, value: UINT64, original: Out(&UINT64)
    ) -> Void => Atomic(CompareExchange);
    @WritableBytes InterlockedExchangeFloat(location: UINT, value: FLOAT, original: Out(&FLOAT)) -> Void => Atomic(Update(AtomicOp::Xchg));
    @WritableBytes InterlockedCompareStoreFloatBitwise(location: UINT, expected: FLOAT, value: FLOAT) -> Void => Atomic(CompareExchange);
    @WritableBytes InterlockedCompareExchangeFloatBitwise(
        location: UINT, expected: FLOAT, value: FLOAT, original: Out(&FLOAT)
    ) -> Void => Atomic(CompareExchange);

    // Geometry shaders.
    @Streams Append(vertex: Element) -> Void => Method(M::Emit);
    @Streams RestartStrip() -> Void => Method(M::Cut);

    // Ray queries.
    @RayQuery TraceRayInline(
        scene: Object(Receivers::AccelerationStructure), flags: UINT, mask: UINT, ray: Ray
    ) -> Void => Dxil(DxOp::RayQuery_TraceRayInline, &[]);
    @RayQuery Proceed() -> BOOL => Dxil(DxOp::RayQuery_Proceed, &[]);
    @RayQuery Abort() -> Void => Dxil(DxOp::RayQuery_Abort, &[]);
    @RayQuery CommitNonOpaqueTriangleHit() -> Void => Dxil(DxOp::RayQuery_CommitNonOpaqueTriangleHit, &[]);
    @RayQuery CommitProceduralPrimitiveHit(distance: FLOAT) -> Void => Dxil(DxOp::RayQuery_CommitProceduralPrimitiveHit, &[]);
    @RayQuery RayFlags() -> UINT => Dxil(DxOp::RayQuery_RayFlags, &[]);
    @RayQuery RayTMin() -> FLOAT => Dxil(DxOp::RayQuery_RayTMin, &[]);
    @RayQuery WorldRayOrigin() -> FLOAT3 => Components(DxOp::RayQuery_WorldRayOrigin);
    @RayQuery WorldRayDirection() -> FLOAT3 => Components(DxOp::RayQuery_WorldRayDirection);
    @RayQuery CandidateType() -> UINT => Dxil(DxOp::RayQuery_CandidateType, &[]);
    @RayQuery CandidateProceduralPrimitiveNonOpaque() -> BOOL => Dxil(DxOp::RayQuery_CandidateProceduralPrimitiveNonOpaque, &[]);
    @RayQuery CandidateTriangleRayT() -> FLOAT => Dxil(DxOp::RayQuery_CandidateTriangleRayT, &[]);
    @RayQuery CommittedStatus() -> UINT => Dxil(DxOp::RayQuery_CommittedStatus, &[]);
    @RayQuery CommittedRayT() -> FLOAT => Dxil(DxOp::RayQuery_CommittedRayT, &[]);
    @RayQuery CandidateTriangleFrontFace() -> BOOL => Dxil(DxOp::RayQuery_CandidateTriangleFrontFace, &[]);
    @RayQuery CandidateTriangleBarycentrics() -> FLOAT2 => Components(DxOp::RayQuery_CandidateTriangleBarycentrics);
    @RayQuery CandidateInstanceIndex() -> UINT => Dxil(DxOp::RayQuery_CandidateInstanceIndex, &[]);
    @RayQuery CandidateInstanceID() -> UINT => Dxil(DxOp::RayQuery_CandidateInstanceID, &[]);
    @RayQuery CandidateGeometryIndex() -> UINT => Dxil(DxOp::RayQuery_CandidateGeometryIndex, &[]);
    @RayQuery CandidatePrimitiveIndex() -> UINT => Dxil(DxOp::RayQuery_CandidatePrimitiveIndex, &[]);
    @RayQuery CandidateInstanceContributionToHitGroupIndex() -> UINT => Dxil(DxOp::RayQuery_CandidateInstanceContributionToHitGroupIndex, &[]);
    @RayQuery CandidateObjectRayOrigin() -> FLOAT3 => Components(DxOp::RayQuery_CandidateObjectRayOrigin);
    @RayQuery CandidateObjectRayDirection() -> FLOAT3 => Components(DxOp::RayQuery_CandidateObjectRayDirection);
    @RayQuery CandidateObjectToWorld3x4() -> FLOAT3X4 => Components(DxOp::RayQuery_CandidateObjectToWorld3x4);
    @RayQuery CandidateObjectToWorld4x3() -> FLOAT4X3 => Transposed(DxOp::RayQuery_CandidateObjectToWorld3x4);
    @RayQuery CandidateWorldToObject3x4() -> FLOAT3X4 => Components(DxOp::RayQuery_CandidateWorldToObject3x4);
    @RayQuery CandidateWorldToObject4x3() -> FLOAT4X3 => Transposed(DxOp::RayQuery_CandidateWorldToObject3x4);
    @RayQuery CommittedTriangleFrontFace() -> BOOL => Dxil(DxOp::RayQuery_CommittedTriangleFrontFace, &[]);
    @RayQuery CommittedTriangleBarycentrics() -> FLOAT2 => Components(DxOp::RayQuery_CommittedTriangleBarycentrics);
    @RayQuery CommittedInstanceIndex() -> UINT => Dxil(DxOp::RayQuery_CommittedInstanceIndex, &[]);
    @RayQuery CommittedInstanceID() -> UINT => Dxil(DxOp::RayQuery_CommittedInstanceID, &[]);
    @RayQuery CommittedGeometryIndex() -> UINT => Dxil(DxOp::RayQuery_CommittedGeometryIndex, &[]);
    @RayQuery CommittedPrimitiveIndex() -> UINT => Dxil(DxOp::RayQuery_CommittedPrimitiveIndex, &[]);
    @RayQuery CommittedInstanceContributionToHitGroupIndex() -> UINT => Dxil(DxOp::RayQuery_CommittedInstanceContributionToHitGroupIndex, &[]);
    @RayQuery CommittedObjectRayOrigin() -> FLOAT3 => Components(DxOp::RayQuery_CommittedObjectRayOrigin);
    @RayQuery CommittedObjectRayDirection() -> FLOAT3 => Components(DxOp::RayQuery_CommittedObjectRayDirection);
    @RayQuery CommittedObjectToWorld3x4() -> FLOAT3X4 => Components(DxOp::RayQuery_CommittedObjectToWorld3x4);
    @RayQuery CommittedObjectToWorld4x3() -> FLOAT4X3 => Transposed(DxOp::RayQuery_CommittedObjectToWorld3x4);
    @RayQuery CommittedWorldToObject3x4() -> FLOAT3X4 => Components(DxOp::RayQuery_CommittedWorldToObject3x4);
    @RayQuery CommittedWorldToObject4x3() -> FLOAT4X3 => Transposed(DxOp::RayQuery_CommittedWorldToObject3x4);
};

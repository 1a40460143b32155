//! Every DXIL operation through shader model 6.8.

use strum::{FromRepr, IntoStaticStr, VariantArray};

use super::classes::OpClass;
use super::types::Overload;
use crate::stage::{Stage, Stages};

/// What an operation may do besides giving its result, which decides its declaration's attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// `readnone`
    None,
    /// `readonly`
    Read,
    Any,
    /// `noduplicate`
    Barrier,
    /// `noreturn`
    NoReturn,
}

/// How an operation depends on other lanes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CrossLane {
    Wave,
    Gradient,
}

/// A shader model, whose discriminant is its minor number.
#[derive(Clone, Copy)]
enum Model {
    SM6_0,
    SM6_1,
    SM6_2,
    SM6_3,
    SM6_4,
    SM6_5,
    SM6_6,
    SM6_7,
    SM6_8,
}

struct Row {
    class: OpClass,
    overloads: &'static [Overload],
    since: Model,
    effect: Effect,
    stages: Stages,
    cross_lane: &'static [CrossLane],
}

macro_rules! operations {
    ($(
        $number:literal $op:ident: $class:ident<$($overload:ident),+>,
        $since:ident, $effect:ident, $($stages:ident)|+ $(, $cross_lane:ident)?;
    )*) => {
        /// A DXIL operation, under DXC's name. Its number is the first argument of a `dx.op` call.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(FromRepr, IntoStaticStr, VariantArray)]
        pub enum DxOp { $($op = $number),* }

        impl DxOp {
            fn row(self) -> &'static Row {
                match self {
                    $(DxOp::$op => &const {
                        Row {
                            class: OpClass::$class,
                            overloads: &[$(Overload::$overload),+],
                            since: Model::$since,
                            effect: Effect::$effect,
                            stages: Stages::empty()$(.union(Stages::$stages))+,
                            cross_lane: &[$(CrossLane::$cross_lane)?],
                        }
                    },)*
                }
            }
        }
    };
}

impl DxOp {
    pub fn from_number(number: u64) -> Option<DxOp> {
        DxOp::from_repr(usize::try_from(number).ok()?)
    }

    /// Every operation, by ascending number.
    pub fn all() -> impl Iterator<Item = DxOp> {
        DxOp::VARIANTS.iter().copied()
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn class(self) -> OpClass {
        self.row().class
    }

    /// The minor number of the first shader model that has it.
    pub fn since(self) -> u32 {
        self.row().since as u32
    }

    pub fn effect(self) -> Effect {
        self.row().effect
    }

    /// Where it may be used. Derivatives reach the stages with thread groups only in shader model
    /// 6.6.
    pub fn stages(self) -> Stages {
        self.row().stages
    }

    pub fn is_in_stage(self, stage: Stage) -> bool {
        self.stages().has(stage)
    }

    pub fn overloads(self) -> &'static [Overload] {
        self.row().overloads
    }

    pub fn has_overload(self, overload: Overload) -> bool {
        self.overloads().contains(&overload)
    }

    /// Whether it is a wave or quad operation.
    pub fn is_wave(self) -> bool {
        self.row().cross_lane.contains(&CrossLane::Wave)
    }

    /// Whether it takes derivatives across a quad, openly or to choose a mip level.
    pub fn is_gradient(self) -> bool {
        self.row().cross_lane.contains(&CrossLane::Gradient)
    }
}

// A row has the number, the name, the class with its overloads, the first shader model, the effect,
// the stages, and how the operation depends on other lanes.
operations! {
    0 TempRegLoad: TempRegLoad<F16, F32, I16, I32>, SM6_0, Read, ANY;
    1 TempRegStore: TempRegStore<F16, F32, I16, I32>, SM6_0, Any, ANY;
    2 MinPrecXRegLoad: MinPrecXRegLoad<F16, I16>, SM6_0, Read, ANY;
    3 MinPrecXRegStore: MinPrecXRegStore<F16, I16>, SM6_0, Any, ANY;
    4 LoadInput: LoadInput<F16, F32, I16, I32>, SM6_0, None, ANY;
    5 StoreOutput: StoreOutput<F16, F32, I16, I32>, SM6_0, Any, ANY;
    6 FAbs: Unary<F16, F32, F64>, SM6_0, None, ANY;
    7 Saturate: Unary<F16, F32, F64>, SM6_0, None, ANY;
    8 IsNaN: IsSpecialFloat<F16, F32>, SM6_0, None, ANY;
    9 IsInf: IsSpecialFloat<F16, F32>, SM6_0, None, ANY;
    10 IsFinite: IsSpecialFloat<F16, F32>, SM6_0, None, ANY;
    11 IsNormal: IsSpecialFloat<F16, F32>, SM6_0, None, ANY;
    12 Cos: Unary<F16, F32>, SM6_0, None, ANY;
    13 Sin: Unary<F16, F32>, SM6_0, None, ANY;
    14 Tan: Unary<F16, F32>, SM6_0, None, ANY;
    15 Acos: Unary<F16, F32>, SM6_0, None, ANY;
    16 Asin: Unary<F16, F32>, SM6_0, None, ANY;
    17 Atan: Unary<F16, F32>, SM6_0, None, ANY;
    18 Hcos: Unary<F16, F32>, SM6_0, None, ANY;
    19 Hsin: Unary<F16, F32>, SM6_0, None, ANY;
    20 Htan: Unary<F16, F32>, SM6_0, None, ANY;
    21 Exp: Unary<F16, F32>, SM6_0, None, ANY;
    22 Frc: Unary<F16, F32>, SM6_0, None, ANY;
    23 Log: Unary<F16, F32>, SM6_0, None, ANY;
    24 Sqrt: Unary<F16, F32>, SM6_0, None, ANY;
    25 Rsqrt: Unary<F16, F32>, SM6_0, None, ANY;
    26 Round_ne: Unary<F16, F32>, SM6_0, None, ANY;
    27 Round_ni: Unary<F16, F32>, SM6_0, None, ANY;
    28 Round_pi: Unary<F16, F32>, SM6_0, None, ANY;
    29 Round_z: Unary<F16, F32>, SM6_0, None, ANY;
    30 Bfrev: Unary<I16, I32, I64>, SM6_0, None, ANY;
    31 Countbits: UnaryBits<I16, I32, I64>, SM6_0, None, ANY;
    32 FirstbitLo: UnaryBits<I16, I32, I64>, SM6_0, None, ANY;
    33 FirstbitHi: UnaryBits<I16, I32, I64>, SM6_0, None, ANY;
    34 FirstbitSHi: UnaryBits<I16, I32, I64>, SM6_0, None, ANY;
    35 FMax: Binary<F16, F32, F64>, SM6_0, None, ANY;
    36 FMin: Binary<F16, F32, F64>, SM6_0, None, ANY;
    37 IMax: Binary<I16, I32, I64>, SM6_0, None, ANY;
    38 IMin: Binary<I16, I32, I64>, SM6_0, None, ANY;
    39 UMax: Binary<I16, I32, I64>, SM6_0, None, ANY;
    40 UMin: Binary<I16, I32, I64>, SM6_0, None, ANY;
    41 IMul: BinaryWithTwoOuts<I32>, SM6_0, None, ANY;
    42 UMul: BinaryWithTwoOuts<I32>, SM6_0, None, ANY;
    43 UDiv: BinaryWithTwoOuts<I32>, SM6_0, None, ANY;
    44 UAddc: BinaryWithCarryOrBorrow<I32>, SM6_0, None, ANY;
    45 USubb: BinaryWithCarryOrBorrow<I32>, SM6_0, None, ANY;
    46 FMad: Tertiary<F16, F32, F64>, SM6_0, None, ANY;
    47 Fma: Tertiary<F64>, SM6_0, None, ANY;
    48 IMad: Tertiary<I16, I32, I64>, SM6_0, None, ANY;
    49 UMad: Tertiary<I16, I32, I64>, SM6_0, None, ANY;
    50 Msad: Tertiary<I32>, SM6_0, None, ANY;
    51 Ibfe: Tertiary<I32>, SM6_0, None, ANY;
    52 Ubfe: Tertiary<I32>, SM6_0, None, ANY;
    53 Bfi: Quaternary<I32>, SM6_0, None, ANY;
    54 Dot2: Dot2<F16, F32>, SM6_0, None, ANY;
    55 Dot3: Dot3<F16, F32>, SM6_0, None, ANY;
    56 Dot4: Dot4<F16, F32>, SM6_0, None, ANY;
    57 CreateHandle: CreateHandle<Void>, SM6_0, Read, ANY;
    58 CBufferLoad: CbufferLoad<F16, F32, F64, I8, I16, I32, I64>, SM6_0, Read, ANY;
    59 CBufferLoadLegacy: CbufferLoadLegacy<F16, F32, F64, I16, I32, I64>, SM6_0, Read, ANY;
    60 Sample: Sample<F16, F32, I16, I32>, SM6_0, Read, QUADS, Gradient;
    61 SampleBias: SampleBias<F16, F32, I16, I32>, SM6_0, Read, QUADS, Gradient;
    62 SampleLevel: SampleLevel<F16, F32, I16, I32>, SM6_0, Read, ANY;
    63 SampleGrad: SampleGrad<F16, F32, I16, I32>, SM6_0, Read, ANY;
    64 SampleCmp: SampleCmp<F16, F32>, SM6_0, Read, QUADS, Gradient;
    65 SampleCmpLevelZero: SampleCmpLevelZero<F16, F32>, SM6_0, Read, ANY;
    66 TextureLoad: TextureLoad<F16, F32, I16, I32>, SM6_0, Read, ANY;
    67 TextureStore: TextureStore<F16, F32, I16, I32>, SM6_0, Any, ANY;
    68 BufferLoad: BufferLoad<F16, F32, I16, I32>, SM6_0, Read, ANY;
    69 BufferStore: BufferStore<F16, F32, I16, I32>, SM6_0, Any, ANY;
    70 BufferUpdateCounter: BufferUpdateCounter<Void>, SM6_0, Any, ANY;
    71 CheckAccessFullyMapped: CheckAccessFullyMapped<I32>, SM6_0, Read, ANY;
    72 GetDimensions: GetDimensions<Void>, SM6_0, Read, ANY;
    73 TextureGather: TextureGather<F16, F32, I16, I32>, SM6_0, Read, ANY;
    74 TextureGatherCmp: TextureGatherCmp<F16, F32, I16, I32>, SM6_0, Read, ANY;
    75 Texture2DMSGetSamplePosition: Texture2DMSGetSamplePosition<Void>, SM6_0, Read, ANY;
    76 RenderTargetGetSamplePosition: RenderTargetGetSamplePosition<Void>, SM6_0, Read, PIXEL;
    77 RenderTargetGetSampleCount: RenderTargetGetSampleCount<Void>, SM6_0, Read, PIXEL;
    78 AtomicBinOp: AtomicBinOp<I32, I64>, SM6_0, Any, ANY;
    79 AtomicCompareExchange: AtomicCompareExchange<I32, I64>, SM6_0, Any, ANY;
    80 Barrier: Barrier<Void>, SM6_0, Barrier, ANY;
    81 CalculateLOD: CalculateLOD<F32>, SM6_0, Read, QUADS, Gradient;
    82 Discard: Discard<Void>, SM6_0, Any, PIXEL;
    83 DerivCoarseX: Unary<F16, F32>, SM6_0, None, QUADS, Gradient;
    84 DerivCoarseY: Unary<F16, F32>, SM6_0, None, QUADS, Gradient;
    85 DerivFineX: Unary<F16, F32>, SM6_0, None, QUADS, Gradient;
    86 DerivFineY: Unary<F16, F32>, SM6_0, None, QUADS, Gradient;
    87 EvalSnapped: EvalSnapped<F16, F32>, SM6_0, None, PIXEL;
    88 EvalSampleIndex: EvalSampleIndex<F16, F32>, SM6_0, None, PIXEL;
    89 EvalCentroid: EvalCentroid<F16, F32>, SM6_0, None, PIXEL;
    90 SampleIndex: SampleIndex<I32>, SM6_0, None, PIXEL;
    91 Coverage: Coverage<I32>, SM6_0, None, PIXEL;
    92 InnerCoverage: InnerCoverage<I32>, SM6_0, None, PIXEL;
    93 ThreadId: ThreadId<I32>, SM6_0, None, GROUPS;
    94 GroupId: GroupId<I32>, SM6_0, None, GROUPS;
    95 ThreadIdInGroup: ThreadIdInGroup<I32>, SM6_0, None, GROUPS;
    96 FlattenedThreadIdInGroup: FlattenedThreadIdInGroup<I32>, SM6_0, None, GROUPS;
    97 EmitStream: EmitStream<Void>, SM6_0, Any, GEOMETRY;
    98 CutStream: CutStream<Void>, SM6_0, Any, GEOMETRY;
    99 EmitThenCutStream: EmitThenCutStream<Void>, SM6_0, Any, GEOMETRY;
    100 GSInstanceID: GsInstanceID<I32>, SM6_0, None, GEOMETRY;
    101 MakeDouble: MakeDouble<F64>, SM6_0, None, ANY;
    102 SplitDouble: SplitDouble<F64>, SM6_0, None, ANY;
    103 LoadOutputControlPoint: LoadOutputControlPoint<F16, F32, I16, I32>,
        SM6_0, None, HULL | DOMAIN;
    104 LoadPatchConstant: LoadPatchConstant<F16, F32, I16, I32>, SM6_0, None, HULL | DOMAIN;
    105 DomainLocation: DomainLocation<F32>, SM6_0, None, DOMAIN;
    106 StorePatchConstant: StorePatchConstant<F16, F32, I16, I32>, SM6_0, Any, HULL;
    107 OutputControlPointID: OutputControlPointID<I32>, SM6_0, None, HULL;
    108 PrimitiveID: PrimitiveID<I32>, SM6_0, None, GEOMETRY | HULL | DOMAIN;
    109 CycleCounterLegacy: CycleCounterLegacy<Void>, SM6_0, Any, ANY;
    110 WaveIsFirstLane: WaveIsFirstLane<Void>, SM6_0, Any, ANY, Wave;
    111 WaveGetLaneIndex: WaveGetLaneIndex<Void>, SM6_0, Read, ANY, Wave;
    112 WaveGetLaneCount: WaveGetLaneCount<Void>, SM6_0, None, ANY, Wave;
    113 WaveAnyTrue: WaveAnyTrue<Void>, SM6_0, Any, ANY, Wave;
    114 WaveAllTrue: WaveAllTrue<Void>, SM6_0, Any, ANY, Wave;
    115 WaveActiveAllEqual: WaveActiveAllEqual<F16, F32, F64, I1, I8, I16, I32, I64>,
        SM6_0, Any, ANY, Wave;
    116 WaveActiveBallot: WaveActiveBallot<Void>, SM6_0, Any, ANY, Wave;
    117 WaveReadLaneAt: WaveReadLaneAt<F16, F32, F64, I1, I8, I16, I32, I64>, SM6_0, Any, ANY, Wave;
    118 WaveReadLaneFirst: WaveReadLaneFirst<F16, F32, F64, I1, I8, I16, I32, I64>,
        SM6_0, Any, ANY, Wave;
    119 WaveActiveOp: WaveActiveOp<F16, F32, F64, I1, I8, I16, I32, I64>, SM6_0, Any, ANY, Wave;
    120 WaveActiveBit: WaveActiveBit<I8, I16, I32, I64>, SM6_0, Any, ANY, Wave;
    121 WavePrefixOp: WavePrefixOp<F16, F32, F64, I8, I16, I32, I64>, SM6_0, Any, ANY, Wave;
    122 QuadReadLaneAt: QuadReadLaneAt<F16, F32, F64, I1, I8, I16, I32, I64>,
        SM6_0, Any, QUADS, Wave;
    123 QuadOp: QuadOp<F16, F32, F64, I8, I16, I32, I64>, SM6_0, Any, QUADS, Wave;
    124 BitcastI16toF16: BitcastI16toF16<Void>, SM6_0, None, ANY;
    125 BitcastF16toI16: BitcastF16toI16<Void>, SM6_0, None, ANY;
    126 BitcastI32toF32: BitcastI32toF32<Void>, SM6_0, None, ANY;
    127 BitcastF32toI32: BitcastF32toI32<Void>, SM6_0, None, ANY;
    128 BitcastI64toF64: BitcastI64toF64<Void>, SM6_0, None, ANY;
    129 BitcastF64toI64: BitcastF64toI64<Void>, SM6_0, None, ANY;
    130 LegacyF32ToF16: LegacyF32ToF16<Void>, SM6_0, None, ANY;
    131 LegacyF16ToF32: LegacyF16ToF32<Void>, SM6_0, None, ANY;
    132 LegacyDoubleToFloat: LegacyDoubleToFloat<Void>, SM6_0, None, ANY;
    133 LegacyDoubleToSInt32: LegacyDoubleToSInt32<Void>, SM6_0, None, ANY;
    134 LegacyDoubleToUInt32: LegacyDoubleToUInt32<Void>, SM6_0, None, ANY;
    135 WaveAllBitCount: WaveAllOp<Void>, SM6_0, Any, ANY, Wave;
    136 WavePrefixBitCount: WavePrefixBitCount<Void>, SM6_0, Any, ANY, Wave;
    137 AttributeAtVertex: AttributeAtVertex<F16, F32, I16, I32>, SM6_1, None, PIXEL;
    138 ViewID: ViewID<I32>, SM6_1, None, GRAPHICS;
    139 RawBufferLoad: RawBufferLoad<F16, F32, F64, I16, I32, I64>, SM6_2, Read, ANY;
    140 RawBufferStore: RawBufferStore<F16, F32, F64, I16, I32, I64>, SM6_2, Any, ANY;
    141 InstanceID: InstanceID<I32>, SM6_3, None, HITS;
    142 InstanceIndex: InstanceIndex<I32>, SM6_3, None, HITS;
    143 HitKind: HitKind<I32>, SM6_3, None, HITS;
    144 RayFlags: RayFlags<I32>, SM6_3, None, HITS | MISS;
    145 DispatchRaysIndex: DispatchRaysIndex<I32>, SM6_3, None, RAYS;
    146 DispatchRaysDimensions: DispatchRaysDimensions<I32>, SM6_3, None, RAYS;
    147 WorldRayOrigin: WorldRayOrigin<F32>, SM6_3, None, HITS | MISS;
    148 WorldRayDirection: WorldRayDirection<F32>, SM6_3, None, HITS | MISS;
    149 ObjectRayOrigin: ObjectRayOrigin<F32>, SM6_3, None, HITS;
    150 ObjectRayDirection: ObjectRayDirection<F32>, SM6_3, None, HITS;
    151 ObjectToWorld: ObjectToWorld<F32>, SM6_3, None, HITS;
    152 WorldToObject: WorldToObject<F32>, SM6_3, None, HITS;
    153 RayTMin: RayTMin<F32>, SM6_3, None, HITS | MISS;
    154 RayTCurrent: RayTCurrent<F32>, SM6_3, Read, HITS | MISS;
    155 IgnoreHit: IgnoreHit<Void>, SM6_3, NoReturn, ANY_HIT;
    156 AcceptHitAndEndSearch: AcceptHitAndEndSearch<Void>, SM6_3, NoReturn, ANY_HIT;
    157 TraceRay: TraceRay<Pointer>, SM6_3, Any, TRACERS;
    158 ReportHit: ReportHit<Pointer>, SM6_3, Any, LIBRARY | INTERSECTION;
    159 CallShader: CallShader<Pointer>, SM6_3, Any, TRACERS | CALLABLE;
    160 CreateHandleForLib: CreateHandleForLib<Object>, SM6_3, Read, ANY;
    161 PrimitiveIndex: PrimitiveIndex<I32>, SM6_3, None, HITS;
    162 Dot2AddHalf: Dot2AddHalf<F32>, SM6_4, None, ANY;
    163 Dot4AddI8Packed: Dot4AddPacked<I32>, SM6_4, None, ANY;
    164 Dot4AddU8Packed: Dot4AddPacked<I32>, SM6_4, None, ANY;
    165 WaveMatch: WaveMatch<F16, F32, F64, I8, I16, I32, I64>, SM6_5, Any, ANY, Wave;
    166 WaveMultiPrefixOp: WaveMultiPrefixOp<F16, F32, F64, I8, I16, I32, I64>,
        SM6_5, Any, ANY, Wave;
    167 WaveMultiPrefixBitCount: WaveMultiPrefixBitCount<Void>, SM6_5, Any, ANY, Wave;
    168 SetMeshOutputCounts: SetMeshOutputCounts<Void>, SM6_5, Any, MESH;
    169 EmitIndices: EmitIndices<Void>, SM6_5, Any, MESH;
    170 GetMeshPayload: GetMeshPayload<Pointer>, SM6_5, Read, MESH;
    171 StoreVertexOutput: StoreVertexOutput<F16, F32, I16, I32>, SM6_5, Any, MESH;
    172 StorePrimitiveOutput: StorePrimitiveOutput<F16, F32, I16, I32>, SM6_5, Any, MESH;
    173 DispatchMesh: DispatchMesh<Pointer>, SM6_5, Any, AMPLIFICATION;
    174 WriteSamplerFeedback: WriteSamplerFeedback<Void>, SM6_5, Any, LIBRARY | PIXEL, Gradient;
    175 WriteSamplerFeedbackBias: WriteSamplerFeedbackBias<Void>,
        SM6_5, Any, LIBRARY | PIXEL, Gradient;
    176 WriteSamplerFeedbackLevel: WriteSamplerFeedbackLevel<Void>, SM6_5, Any, ANY;
    177 WriteSamplerFeedbackGrad: WriteSamplerFeedbackGrad<Void>, SM6_5, Any, ANY;
    178 AllocateRayQuery: AllocateRayQuery<Void>, SM6_5, Any, ANY;
    179 RayQuery_TraceRayInline: RayQueryTraceRayInline<Void>, SM6_5, Any, ANY;
    180 RayQuery_Proceed: RayQueryProceed<I1>, SM6_5, Any, ANY;
    181 RayQuery_Abort: RayQueryAbort<Void>, SM6_5, Any, ANY;
    182 RayQuery_CommitNonOpaqueTriangleHit: RayQueryCommitNonOpaqueTriangleHit<Void>,
        SM6_5, Any, ANY;
    183 RayQuery_CommitProceduralPrimitiveHit: RayQueryCommitProceduralPrimitiveHit<Void>,
        SM6_5, Any, ANY;
    184 RayQuery_CommittedStatus: RayQueryStateScalar<I32>, SM6_5, Read, ANY;
    185 RayQuery_CandidateType: RayQueryStateScalar<I32>, SM6_5, Read, ANY;
    186 RayQuery_CandidateObjectToWorld3x4: RayQueryStateMatrix<F32>, SM6_5, Read, ANY;
    187 RayQuery_CandidateWorldToObject3x4: RayQueryStateMatrix<F32>, SM6_5, Read, ANY;
    188 RayQuery_CommittedObjectToWorld3x4: RayQueryStateMatrix<F32>, SM6_5, Read, ANY;
    189 RayQuery_CommittedWorldToObject3x4: RayQueryStateMatrix<F32>, SM6_5, Read, ANY;
    190 RayQuery_CandidateProceduralPrimitiveNonOpaque: RayQueryStateScalar<I1>, SM6_5, Read, ANY;
    191 RayQuery_CandidateTriangleFrontFace: RayQueryStateScalar<I1>, SM6_5, Read, ANY;
    192 RayQuery_CommittedTriangleFrontFace: RayQueryStateScalar<I1>, SM6_5, Read, ANY;
    193 RayQuery_CandidateTriangleBarycentrics: RayQueryStateVector<F32>, SM6_5, Read, ANY;
    194 RayQuery_CommittedTriangleBarycentrics: RayQueryStateVector<F32>, SM6_5, Read, ANY;
    195 RayQuery_RayFlags: RayQueryStateScalar<I32>, SM6_5, Read, ANY;
    196 RayQuery_WorldRayOrigin: RayQueryStateVector<F32>, SM6_5, Read, ANY;
    197 RayQuery_WorldRayDirection: RayQueryStateVector<F32>, SM6_5, Read, ANY;
    198 RayQuery_RayTMin: RayQueryStateScalar<F32>, SM6_5, Read, ANY;
    199 RayQuery_CandidateTriangleRayT: RayQueryStateScalar<F32>, SM6_5, Read, ANY;
    200 RayQuery_CommittedRayT: RayQueryStateScalar<F32>, SM6_5, Read, ANY;
    201 RayQuery_CandidateInstanceIndex: RayQueryStateScalar<I32>, SM6_5, Read, ANY;
    202 RayQuery_CandidateInstanceID: RayQueryStateScalar<I32>, SM6_5, Read, ANY;
    203 RayQuery_CandidateGeometryIndex: RayQueryStateScalar<I32>, SM6_5, Read, ANY;
    204 RayQuery_CandidatePrimitiveIndex: RayQueryStateScalar<I32>, SM6_5, Read, ANY;
    205 RayQuery_CandidateObjectRayOrigin: RayQueryStateVector<F32>, SM6_5, Read, ANY;
    206 RayQuery_CandidateObjectRayDirection: RayQueryStateVector<F32>, SM6_5, Read, ANY;
    207 RayQuery_CommittedInstanceIndex: RayQueryStateScalar<I32>, SM6_5, Read, ANY;
    208 RayQuery_CommittedInstanceID: RayQueryStateScalar<I32>, SM6_5, Read, ANY;
    209 RayQuery_CommittedGeometryIndex: RayQueryStateScalar<I32>, SM6_5, Read, ANY;
    210 RayQuery_CommittedPrimitiveIndex: RayQueryStateScalar<I32>, SM6_5, Read, ANY;
    211 RayQuery_CommittedObjectRayOrigin: RayQueryStateVector<F32>, SM6_5, Read, ANY;
    212 RayQuery_CommittedObjectRayDirection: RayQueryStateVector<F32>, SM6_5, Read, ANY;
    213 GeometryIndex: GeometryIndex<I32>, SM6_5, None, HITS;
    214 RayQuery_CandidateInstanceContributionToHitGroupIndex: RayQueryStateScalar<I32>,
        SM6_5, Read, ANY;
    215 RayQuery_CommittedInstanceContributionToHitGroupIndex: RayQueryStateScalar<I32>,
        SM6_5, Read, ANY;
    216 AnnotateHandle: AnnotateHandle<Void>, SM6_6, None, ANY;
    217 CreateHandleFromBinding: CreateHandleFromBinding<Void>, SM6_6, None, ANY;
    218 CreateHandleFromHeap: CreateHandleFromHeap<Void>, SM6_6, None, ANY;
    219 Unpack4x8: Unpack4x8<I16, I32>, SM6_6, None, ANY;
    220 Pack4x8: Pack4x8<I16, I32>, SM6_6, None, ANY;
    221 IsHelperLane: IsHelperLane<I1>, SM6_6, Read, ANY;
    222 QuadVote: QuadVote<I1>, SM6_7, Any, QUADS, Wave;
    223 TextureGatherRaw: TextureGatherRaw<I16, I32, I64>, SM6_7, Read, ANY;
    224 SampleCmpLevel: SampleCmpLevel<F16, F32>, SM6_7, Read, ANY;
    225 TextureStoreSample: TextureStoreSample<F16, F32, I16, I32>, SM6_7, Any, ANY;
    238 AllocateNodeOutputRecords: AllocateNodeOutputRecords<Void>, SM6_8, Any, NODE;
    239 GetNodeRecordPtr: GetNodeRecordPtr<Pointer>, SM6_8, None, NODE;
    240 IncrementOutputCount: IncrementOutputCount<Void>, SM6_8, Any, NODE;
    241 OutputComplete: OutputComplete<Void>, SM6_8, Any, NODE;
    242 GetInputRecordCount: GetInputRecordCount<Void>, SM6_8, Read, NODE;
    243 FinishedCrossGroupSharing: FinishedCrossGroupSharing<Void>, SM6_8, Any, NODE;
    244 BarrierByMemoryType: BarrierByMemoryType<Void>, SM6_8, Barrier, ANY;
    245 BarrierByMemoryHandle: BarrierByMemoryHandle<Void>, SM6_8, Barrier, ANY;
    246 BarrierByNodeRecordHandle: BarrierByNodeRecordHandle<Void>, SM6_8, Barrier, NODE;
    247 CreateNodeOutputHandle: CreateNodeOutputHandle<Void>, SM6_8, None, NODE;
    248 IndexNodeHandle: IndexNodeHandle<Void>, SM6_8, None, NODE;
    249 AnnotateNodeHandle: AnnotateNodeHandle<Void>, SM6_8, None, NODE;
    250 CreateNodeInputRecordHandle: CreateNodeInputRecordHandle<Void>, SM6_8, None, NODE;
    251 AnnotateNodeRecordHandle: AnnotateNodeRecordHandle<Void>, SM6_8, None, NODE;
    252 NodeOutputIsValid: NodeOutputIsValid<Void>, SM6_8, Read, NODE;
    253 GetRemainingRecursionLevels: GetRemainingRecursionLevels<Void>, SM6_8, Read, NODE;
    254 SampleCmpGrad: SampleCmpGrad<F16, F32>, SM6_8, Read, ANY;
    255 SampleCmpBias: SampleCmpBias<F16, F32>, SM6_8, Read, QUADS, Gradient;
    256 StartVertexLocation: StartVertexLocation<I32>, SM6_8, None, VERTEX;
    257 StartInstanceLocation: StartInstanceLocation<I32>, SM6_8, None, VERTEX;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_operation_is_found_by_its_number() {
        assert!(DxOp::all().all(|op| DxOp::from_number(op as u64) == Some(op)));
        assert_eq!([226, 237, 258, 1 << 32].map(DxOp::from_number), [None; 4]);
    }

    #[test]
    fn a_row_past_the_reserved_numbers_has_its_own_facts() {
        let op = DxOp::SampleCmpBias;
        assert_eq!(
            (op.name(), op.class().name(), op.since()),
            ("SampleCmpBias", "sampleCmpBias", 8)
        );
        assert!(op.has_overload(Overload::F16) && !op.has_overload(Overload::I32));
        assert_eq!(op.class().parameters()[10].name, "bias");
    }
}

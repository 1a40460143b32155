//! Every DXIL operation through shader model 6.8.

use super::op_classes::OpClass;
use super::stage::stages::*;
use super::stage::{Stage, Stages};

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

struct Row {
    op: DxOp,
    class: OpClass,
    since: u8,
    effect: Effect,
    overloads: u16,
    stages: Stages,
}

/// What an operation is overloaded on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overload {
    Void,
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    /// A pointer to the user's struct.
    Pointer,
    /// A resource's struct.
    Object,
}

/// The table's letter for each [`Overload`], in order.
const OVERLOAD_LETTERS: &[u8] = b"vhfd18wiluo";

const fn overload_mask(letters: &str) -> u16 {
    let (mut mask, mut at) = (0, 0);
    while at < letters.len() {
        let mut bit = 0;
        while OVERLOAD_LETTERS[bit] != letters.as_bytes()[at] {
            bit += 1;
        }
        mask |= 1 << bit;
        at += 1;
    }
    mask
}

macro_rules! operations {
    ($($number:literal $op:ident: $class:ident, $overloads:literal, $since:literal, $effect:ident, $stages:expr;)*) => {
        /// A DXIL operation, under DXC's name. Its number is the first argument of a `dx.op` call.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum DxOp { $($op = $number),* }

        static NAMES: &str = concat!($(stringify!($op), " "),*);

        static ROWS: &[Row] = &[$(Row {
            op: DxOp::$op,
            class: OpClass::$class,
            since: $since,
            effect: Effect::$effect,
            overloads: overload_mask($overloads),
            stages: Stages($stages),
        }),*];
    };
}

/// Numbers that no operation has.
const RESERVED: std::ops::Range<usize> = 226..238;

fn row_index(number: usize) -> usize {
    if number < RESERVED.end {
        number
    } else {
        number - RESERVED.len()
    }
}

impl DxOp {
    #[inline]
    pub fn from_number(number: u64) -> Option<DxOp> {
        let row = ROWS.get(row_index(usize::try_from(number).ok()?))?;
        (row.op as u64 == number).then_some(row.op)
    }

    pub fn all() -> impl Iterator<Item = DxOp> {
        ROWS.iter().map(|row| row.op)
    }

    #[inline]
    fn row(self) -> &'static Row {
        &ROWS[row_index(self as usize)]
    }

    pub fn name(self) -> &'static str {
        NAMES.split(' ').nth(row_index(self as usize)).unwrap_or("")
    }

    pub fn class(self) -> OpClass {
        self.row().class
    }

    /// The minor number of the first shader model that has it.
    pub fn since(self) -> u32 {
        self.row().since.into()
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
        self.stages().contains(stage)
    }

    pub fn has_overload(self, overload: Overload) -> bool {
        self.row().overloads >> overload as u16 & 1 != 0
    }

    /// Whether it is a wave or quad operation.
    pub fn is_wave(self) -> bool {
        matches!(self as u16, 110..=123 | 135 | 136 | 165..=167 | 222)
    }

    /// Whether it takes derivatives across a quad, openly or to choose a mip level.
    pub fn is_gradient(self) -> bool {
        matches!(self as u16, 60 | 61 | 64 | 81 | 83..=86 | 174 | 175 | 255)
    }
}

// Number, name, class, overloads, first shader model, effect, stages. Overloads: void, half, float,
// double, i1, i8, word (i16), int (i32), long (i64), user's struct, object.
operations! {
    0 TempRegLoad: TempRegLoad, "hfwi", 0, Read, ANY;
    1 TempRegStore: TempRegStore, "hfwi", 0, Any, ANY;
    2 MinPrecXRegLoad: MinPrecXRegLoad, "hw", 0, Read, ANY;
    3 MinPrecXRegStore: MinPrecXRegStore, "hw", 0, Any, ANY;
    4 LoadInput: LoadInput, "hfwi", 0, None, ANY;
    5 StoreOutput: StoreOutput, "hfwi", 0, Any, ANY;
    6 FAbs: Unary, "hfd", 0, None, ANY;
    7 Saturate: Unary, "hfd", 0, None, ANY;
    8 IsNaN: IsSpecialFloat, "hf", 0, None, ANY;
    9 IsInf: IsSpecialFloat, "hf", 0, None, ANY;
    10 IsFinite: IsSpecialFloat, "hf", 0, None, ANY;
    11 IsNormal: IsSpecialFloat, "hf", 0, None, ANY;
    12 Cos: Unary, "hf", 0, None, ANY;
    13 Sin: Unary, "hf", 0, None, ANY;
    14 Tan: Unary, "hf", 0, None, ANY;
    15 Acos: Unary, "hf", 0, None, ANY;
    16 Asin: Unary, "hf", 0, None, ANY;
    17 Atan: Unary, "hf", 0, None, ANY;
    18 Hcos: Unary, "hf", 0, None, ANY;
    19 Hsin: Unary, "hf", 0, None, ANY;
    20 Htan: Unary, "hf", 0, None, ANY;
    21 Exp: Unary, "hf", 0, None, ANY;
    22 Frc: Unary, "hf", 0, None, ANY;
    23 Log: Unary, "hf", 0, None, ANY;
    24 Sqrt: Unary, "hf", 0, None, ANY;
    25 Rsqrt: Unary, "hf", 0, None, ANY;
    26 Round_ne: Unary, "hf", 0, None, ANY;
    27 Round_ni: Unary, "hf", 0, None, ANY;
    28 Round_pi: Unary, "hf", 0, None, ANY;
    29 Round_z: Unary, "hf", 0, None, ANY;
    30 Bfrev: Unary, "wil", 0, None, ANY;
    31 Countbits: UnaryBits, "wil", 0, None, ANY;
    32 FirstbitLo: UnaryBits, "wil", 0, None, ANY;
    33 FirstbitHi: UnaryBits, "wil", 0, None, ANY;
    34 FirstbitSHi: UnaryBits, "wil", 0, None, ANY;
    35 FMax: Binary, "hfd", 0, None, ANY;
    36 FMin: Binary, "hfd", 0, None, ANY;
    37 IMax: Binary, "wil", 0, None, ANY;
    38 IMin: Binary, "wil", 0, None, ANY;
    39 UMax: Binary, "wil", 0, None, ANY;
    40 UMin: Binary, "wil", 0, None, ANY;
    41 IMul: BinaryWithTwoOuts, "i", 0, None, ANY;
    42 UMul: BinaryWithTwoOuts, "i", 0, None, ANY;
    43 UDiv: BinaryWithTwoOuts, "i", 0, None, ANY;
    44 UAddc: BinaryWithCarryOrBorrow, "i", 0, None, ANY;
    45 USubb: BinaryWithCarryOrBorrow, "i", 0, None, ANY;
    46 FMad: Tertiary, "hfd", 0, None, ANY;
    47 Fma: Tertiary, "d", 0, None, ANY;
    48 IMad: Tertiary, "wil", 0, None, ANY;
    49 UMad: Tertiary, "wil", 0, None, ANY;
    50 Msad: Tertiary, "i", 0, None, ANY;
    51 Ibfe: Tertiary, "i", 0, None, ANY;
    52 Ubfe: Tertiary, "i", 0, None, ANY;
    53 Bfi: Quaternary, "i", 0, None, ANY;
    54 Dot2: Dot2, "hf", 0, None, ANY;
    55 Dot3: Dot3, "hf", 0, None, ANY;
    56 Dot4: Dot4, "hf", 0, None, ANY;
    57 CreateHandle: CreateHandle, "v", 0, Read, ANY;
    58 CBufferLoad: CbufferLoad, "hfd8wil", 0, Read, ANY;
    59 CBufferLoadLegacy: CbufferLoadLegacy, "hfdwil", 0, Read, ANY;
    60 Sample: Sample, "hfwi", 0, Read, QUADS;
    61 SampleBias: SampleBias, "hfwi", 0, Read, QUADS;
    62 SampleLevel: SampleLevel, "hfwi", 0, Read, ANY;
    63 SampleGrad: SampleGrad, "hfwi", 0, Read, ANY;
    64 SampleCmp: SampleCmp, "hf", 0, Read, QUADS;
    65 SampleCmpLevelZero: SampleCmpLevelZero, "hf", 0, Read, ANY;
    66 TextureLoad: TextureLoad, "hfwi", 0, Read, ANY;
    67 TextureStore: TextureStore, "hfwi", 0, Any, ANY;
    68 BufferLoad: BufferLoad, "hfwi", 0, Read, ANY;
    69 BufferStore: BufferStore, "hfwi", 0, Any, ANY;
    70 BufferUpdateCounter: BufferUpdateCounter, "v", 0, Any, ANY;
    71 CheckAccessFullyMapped: CheckAccessFullyMapped, "i", 0, Read, ANY;
    72 GetDimensions: GetDimensions, "v", 0, Read, ANY;
    73 TextureGather: TextureGather, "hfwi", 0, Read, ANY;
    74 TextureGatherCmp: TextureGatherCmp, "hfwi", 0, Read, ANY;
    75 Texture2DMSGetSamplePosition: Texture2DMSGetSamplePosition, "v", 0, Read, ANY;
    76 RenderTargetGetSamplePosition: RenderTargetGetSamplePosition, "v", 0, Read, PIXEL;
    77 RenderTargetGetSampleCount: RenderTargetGetSampleCount, "v", 0, Read, PIXEL;
    78 AtomicBinOp: AtomicBinOp, "il", 0, Any, ANY;
    79 AtomicCompareExchange: AtomicCompareExchange, "il", 0, Any, ANY;
    80 Barrier: Barrier, "v", 0, Barrier, ANY;
    81 CalculateLOD: CalculateLOD, "f", 0, Read, QUADS;
    82 Discard: Discard, "v", 0, Any, PIXEL;
    83 DerivCoarseX: Unary, "hf", 0, None, QUADS;
    84 DerivCoarseY: Unary, "hf", 0, None, QUADS;
    85 DerivFineX: Unary, "hf", 0, None, QUADS;
    86 DerivFineY: Unary, "hf", 0, None, QUADS;
    87 EvalSnapped: EvalSnapped, "hf", 0, None, PIXEL;
    88 EvalSampleIndex: EvalSampleIndex, "hf", 0, None, PIXEL;
    89 EvalCentroid: EvalCentroid, "hf", 0, None, PIXEL;
    90 SampleIndex: SampleIndex, "i", 0, None, PIXEL;
    91 Coverage: Coverage, "i", 0, None, PIXEL;
    92 InnerCoverage: InnerCoverage, "i", 0, None, PIXEL;
    93 ThreadId: ThreadId, "i", 0, None, GROUPS;
    94 GroupId: GroupId, "i", 0, None, GROUPS;
    95 ThreadIdInGroup: ThreadIdInGroup, "i", 0, None, GROUPS;
    96 FlattenedThreadIdInGroup: FlattenedThreadIdInGroup, "i", 0, None, GROUPS;
    97 EmitStream: EmitStream, "v", 0, Any, GEOMETRY;
    98 CutStream: CutStream, "v", 0, Any, GEOMETRY;
    99 EmitThenCutStream: EmitThenCutStream, "v", 0, Any, GEOMETRY;
    100 GSInstanceID: GsInstanceID, "i", 0, None, GEOMETRY;
    101 MakeDouble: MakeDouble, "d", 0, None, ANY;
    102 SplitDouble: SplitDouble, "d", 0, None, ANY;
    103 LoadOutputControlPoint: LoadOutputControlPoint, "hfwi", 0, None, HULL | DOMAIN;
    104 LoadPatchConstant: LoadPatchConstant, "hfwi", 0, None, HULL | DOMAIN;
    105 DomainLocation: DomainLocation, "f", 0, None, DOMAIN;
    106 StorePatchConstant: StorePatchConstant, "hfwi", 0, Any, HULL;
    107 OutputControlPointID: OutputControlPointID, "i", 0, None, HULL;
    108 PrimitiveID: PrimitiveID, "i", 0, None, GEOMETRY | HULL | DOMAIN;
    109 CycleCounterLegacy: CycleCounterLegacy, "v", 0, Any, ANY;
    110 WaveIsFirstLane: WaveIsFirstLane, "v", 0, Any, ANY;
    111 WaveGetLaneIndex: WaveGetLaneIndex, "v", 0, Read, ANY;
    112 WaveGetLaneCount: WaveGetLaneCount, "v", 0, None, ANY;
    113 WaveAnyTrue: WaveAnyTrue, "v", 0, Any, ANY;
    114 WaveAllTrue: WaveAllTrue, "v", 0, Any, ANY;
    115 WaveActiveAllEqual: WaveActiveAllEqual, "hfd18wil", 0, Any, ANY;
    116 WaveActiveBallot: WaveActiveBallot, "v", 0, Any, ANY;
    117 WaveReadLaneAt: WaveReadLaneAt, "hfd18wil", 0, Any, ANY;
    118 WaveReadLaneFirst: WaveReadLaneFirst, "hfd18wil", 0, Any, ANY;
    119 WaveActiveOp: WaveActiveOp, "hfd18wil", 0, Any, ANY;
    120 WaveActiveBit: WaveActiveBit, "8wil", 0, Any, ANY;
    121 WavePrefixOp: WavePrefixOp, "hfd8wil", 0, Any, ANY;
    122 QuadReadLaneAt: QuadReadLaneAt, "hfd18wil", 0, Any, QUADS;
    123 QuadOp: QuadOp, "hfd8wil", 0, Any, QUADS;
    124 BitcastI16toF16: BitcastI16toF16, "v", 0, None, ANY;
    125 BitcastF16toI16: BitcastF16toI16, "v", 0, None, ANY;
    126 BitcastI32toF32: BitcastI32toF32, "v", 0, None, ANY;
    127 BitcastF32toI32: BitcastF32toI32, "v", 0, None, ANY;
    128 BitcastI64toF64: BitcastI64toF64, "v", 0, None, ANY;
    129 BitcastF64toI64: BitcastF64toI64, "v", 0, None, ANY;
    130 LegacyF32ToF16: LegacyF32ToF16, "v", 0, None, ANY;
    131 LegacyF16ToF32: LegacyF16ToF32, "v", 0, None, ANY;
    132 LegacyDoubleToFloat: LegacyDoubleToFloat, "v", 0, None, ANY;
    133 LegacyDoubleToSInt32: LegacyDoubleToSInt32, "v", 0, None, ANY;
    134 LegacyDoubleToUInt32: LegacyDoubleToUInt32, "v", 0, None, ANY;
    135 WaveAllBitCount: WaveAllOp, "v", 0, Any, ANY;
    136 WavePrefixBitCount: WavePrefixBitCount, "v", 0, Any, ANY;
    137 AttributeAtVertex: AttributeAtVertex, "hfwi", 1, None, PIXEL;
    138 ViewID: ViewID, "i", 1, None, GRAPHICS;
    139 RawBufferLoad: RawBufferLoad, "hfdwil", 2, Read, ANY;
    140 RawBufferStore: RawBufferStore, "hfdwil", 2, Any, ANY;
    141 InstanceID: InstanceID, "i", 3, None, HITS;
    142 InstanceIndex: InstanceIndex, "i", 3, None, HITS;
    143 HitKind: HitKind, "i", 3, None, HITS;
    144 RayFlags: RayFlags, "i", 3, None, HITS | MISS;
    145 DispatchRaysIndex: DispatchRaysIndex, "i", 3, None, RAYS;
    146 DispatchRaysDimensions: DispatchRaysDimensions, "i", 3, None, RAYS;
    147 WorldRayOrigin: WorldRayOrigin, "f", 3, None, HITS | MISS;
    148 WorldRayDirection: WorldRayDirection, "f", 3, None, HITS | MISS;
    149 ObjectRayOrigin: ObjectRayOrigin, "f", 3, None, HITS;
    150 ObjectRayDirection: ObjectRayDirection, "f", 3, None, HITS;
    151 ObjectToWorld: ObjectToWorld, "f", 3, None, HITS;
    152 WorldToObject: WorldToObject, "f", 3, None, HITS;
    153 RayTMin: RayTMin, "f", 3, None, HITS | MISS;
    154 RayTCurrent: RayTCurrent, "f", 3, Read, HITS | MISS;
    155 IgnoreHit: IgnoreHit, "v", 3, NoReturn, ANY_HIT;
    156 AcceptHitAndEndSearch: AcceptHitAndEndSearch, "v", 3, NoReturn, ANY_HIT;
    157 TraceRay: TraceRay, "u", 3, Any, TRACERS;
    158 ReportHit: ReportHit, "u", 3, Any, LIBRARY | INTERSECTION;
    159 CallShader: CallShader, "u", 3, Any, TRACERS | CALLABLE;
    160 CreateHandleForLib: CreateHandleForLib, "o", 3, Read, ANY;
    161 PrimitiveIndex: PrimitiveIndex, "i", 3, None, HITS;
    162 Dot2AddHalf: Dot2AddHalf, "f", 4, None, ANY;
    163 Dot4AddI8Packed: Dot4AddPacked, "i", 4, None, ANY;
    164 Dot4AddU8Packed: Dot4AddPacked, "i", 4, None, ANY;
    165 WaveMatch: WaveMatch, "hfd8wil", 5, Any, ANY;
    166 WaveMultiPrefixOp: WaveMultiPrefixOp, "hfd8wil", 5, Any, ANY;
    167 WaveMultiPrefixBitCount: WaveMultiPrefixBitCount, "v", 5, Any, ANY;
    168 SetMeshOutputCounts: SetMeshOutputCounts, "v", 5, Any, MESH;
    169 EmitIndices: EmitIndices, "v", 5, Any, MESH;
    170 GetMeshPayload: GetMeshPayload, "u", 5, Read, MESH;
    171 StoreVertexOutput: StoreVertexOutput, "hfwi", 5, Any, MESH;
    172 StorePrimitiveOutput: StorePrimitiveOutput, "hfwi", 5, Any, MESH;
    173 DispatchMesh: DispatchMesh, "u", 5, Any, AMPLIFICATION;
    174 WriteSamplerFeedback: WriteSamplerFeedback, "v", 5, Any, LIBRARY | PIXEL;
    175 WriteSamplerFeedbackBias: WriteSamplerFeedbackBias, "v", 5, Any, LIBRARY | PIXEL;
    176 WriteSamplerFeedbackLevel: WriteSamplerFeedbackLevel, "v", 5, Any, ANY;
    177 WriteSamplerFeedbackGrad: WriteSamplerFeedbackGrad, "v", 5, Any, ANY;
    178 AllocateRayQuery: AllocateRayQuery, "v", 5, Any, ANY;
    179 RayQuery_TraceRayInline: RayQueryTraceRayInline, "v", 5, Any, ANY;
    180 RayQuery_Proceed: RayQueryProceed, "1", 5, Any, ANY;
    181 RayQuery_Abort: RayQueryAbort, "v", 5, Any, ANY;
    182 RayQuery_CommitNonOpaqueTriangleHit: RayQueryCommitNonOpaqueTriangleHit, "v", 5, Any, ANY;
    183 RayQuery_CommitProceduralPrimitiveHit: RayQueryCommitProceduralPrimitiveHit, "v", 5, Any, ANY;
    184 RayQuery_CommittedStatus: RayQueryStateScalar, "i", 5, Read, ANY;
    185 RayQuery_CandidateType: RayQueryStateScalar, "i", 5, Read, ANY;
    186 RayQuery_CandidateObjectToWorld3x4: RayQueryStateMatrix, "f", 5, Read, ANY;
    187 RayQuery_CandidateWorldToObject3x4: RayQueryStateMatrix, "f", 5, Read, ANY;
    188 RayQuery_CommittedObjectToWorld3x4: RayQueryStateMatrix, "f", 5, Read, ANY;
    189 RayQuery_CommittedWorldToObject3x4: RayQueryStateMatrix, "f", 5, Read, ANY;
    190 RayQuery_CandidateProceduralPrimitiveNonOpaque: RayQueryStateScalar, "1", 5, Read, ANY;
    191 RayQuery_CandidateTriangleFrontFace: RayQueryStateScalar, "1", 5, Read, ANY;
    192 RayQuery_CommittedTriangleFrontFace: RayQueryStateScalar, "1", 5, Read, ANY;
    193 RayQuery_CandidateTriangleBarycentrics: RayQueryStateVector, "f", 5, Read, ANY;
    194 RayQuery_CommittedTriangleBarycentrics: RayQueryStateVector, "f", 5, Read, ANY;
    195 RayQuery_RayFlags: RayQueryStateScalar, "i", 5, Read, ANY;
    196 RayQuery_WorldRayOrigin: RayQueryStateVector, "f", 5, Read, ANY;
    197 RayQuery_WorldRayDirection: RayQueryStateVector, "f", 5, Read, ANY;
    198 RayQuery_RayTMin: RayQueryStateScalar, "f", 5, Read, ANY;
    199 RayQuery_CandidateTriangleRayT: RayQueryStateScalar, "f", 5, Read, ANY;
    200 RayQuery_CommittedRayT: RayQueryStateScalar, "f", 5, Read, ANY;
    201 RayQuery_CandidateInstanceIndex: RayQueryStateScalar, "i", 5, Read, ANY;
    202 RayQuery_CandidateInstanceID: RayQueryStateScalar, "i", 5, Read, ANY;
    203 RayQuery_CandidateGeometryIndex: RayQueryStateScalar, "i", 5, Read, ANY;
    204 RayQuery_CandidatePrimitiveIndex: RayQueryStateScalar, "i", 5, Read, ANY;
    205 RayQuery_CandidateObjectRayOrigin: RayQueryStateVector, "f", 5, Read, ANY;
    206 RayQuery_CandidateObjectRayDirection: RayQueryStateVector, "f", 5, Read, ANY;
    207 RayQuery_CommittedInstanceIndex: RayQueryStateScalar, "i", 5, Read, ANY;
    208 RayQuery_CommittedInstanceID: RayQueryStateScalar, "i", 5, Read, ANY;
    209 RayQuery_CommittedGeometryIndex: RayQueryStateScalar, "i", 5, Read, ANY;
    210 RayQuery_CommittedPrimitiveIndex: RayQueryStateScalar, "i", 5, Read, ANY;
    211 RayQuery_CommittedObjectRayOrigin: RayQueryStateVector, "f", 5, Read, ANY;
    212 RayQuery_CommittedObjectRayDirection: RayQueryStateVector, "f", 5, Read, ANY;
    213 GeometryIndex: GeometryIndex, "i", 5, None, HITS;
    214 RayQuery_CandidateInstanceContributionToHitGroupIndex: RayQueryStateScalar, "i", 5, Read, ANY;
    215 RayQuery_CommittedInstanceContributionToHitGroupIndex: RayQueryStateScalar, "i", 5, Read, ANY;
    216 AnnotateHandle: AnnotateHandle, "v", 6, None, ANY;
    217 CreateHandleFromBinding: CreateHandleFromBinding, "v", 6, None, ANY;
    218 CreateHandleFromHeap: CreateHandleFromHeap, "v", 6, None, ANY;
    219 Unpack4x8: Unpack4x8, "wi", 6, None, ANY;
    220 Pack4x8: Pack4x8, "wi", 6, None, ANY;
    221 IsHelperLane: IsHelperLane, "1", 6, Read, ANY;
    222 QuadVote: QuadVote, "1", 7, Any, QUADS;
    223 TextureGatherRaw: TextureGatherRaw, "wil", 7, Read, ANY;
    224 SampleCmpLevel: SampleCmpLevel, "hf", 7, Read, ANY;
    225 TextureStoreSample: TextureStoreSample, "hfwi", 7, Any, ANY;
    238 AllocateNodeOutputRecords: AllocateNodeOutputRecords, "v", 8, Any, NODE;
    239 GetNodeRecordPtr: GetNodeRecordPtr, "u", 8, None, NODE;
    240 IncrementOutputCount: IncrementOutputCount, "v", 8, Any, NODE;
    241 OutputComplete: OutputComplete, "v", 8, Any, NODE;
    242 GetInputRecordCount: GetInputRecordCount, "v", 8, Read, NODE;
    243 FinishedCrossGroupSharing: FinishedCrossGroupSharing, "v", 8, Any, NODE;
    244 BarrierByMemoryType: BarrierByMemoryType, "v", 8, Barrier, ANY;
    245 BarrierByMemoryHandle: BarrierByMemoryHandle, "v", 8, Barrier, ANY;
    246 BarrierByNodeRecordHandle: BarrierByNodeRecordHandle, "v", 8, Barrier, NODE;
    247 CreateNodeOutputHandle: CreateNodeOutputHandle, "v", 8, None, NODE;
    248 IndexNodeHandle: IndexNodeHandle, "v", 8, None, NODE;
    249 AnnotateNodeHandle: AnnotateNodeHandle, "v", 8, None, NODE;
    250 CreateNodeInputRecordHandle: CreateNodeInputRecordHandle, "v", 8, None, NODE;
    251 AnnotateNodeRecordHandle: AnnotateNodeRecordHandle, "v", 8, None, NODE;
    252 NodeOutputIsValid: NodeOutputIsValid, "v", 8, Read, NODE;
    253 GetRemainingRecursionLevels: GetRemainingRecursionLevels, "v", 8, Read, NODE;
    254 SampleCmpGrad: SampleCmpGrad, "hf", 8, Read, ANY;
    255 SampleCmpBias: SampleCmpBias, "hf", 8, Read, QUADS;
    256 StartVertexLocation: StartVertexLocation, "i", 8, None, VERTEX;
    257 StartInstanceLocation: StartInstanceLocation, "i", 8, None, VERTEX;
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

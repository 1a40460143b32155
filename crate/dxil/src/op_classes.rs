//! The function that each class of DXIL operations shares: its name, result and parameters.

/// One parameter of a `dx.op` function, after the opcode.
#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    /// A scalar such as `i32` or `f16`, the last part of a `dx.types` name, or `T` for the
    /// overload.
    pub ty: &'static str,
}

macro_rules! classes {
    ($($class:ident $name:literal $result:literal $parameters:literal;)*) => {
        /// Operations of one class and overload call one function, and differ in their first
        /// argument.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum OpClass { $($class),* }

        static SIGNATURES: &[&str] = &[$(concat!($name, ";", $result, ";", $parameters)),*];
    };
}

impl OpClass {
    fn field(self, index: usize) -> &'static str {
        SIGNATURES[self as usize]
            .split(';')
            .nth(index)
            .unwrap_or("")
    }

    /// The name between `dx.op.` and the overload.
    pub fn name(self) -> &'static str {
        self.field(0)
    }

    /// The result's type, spelled as [`Parameter::ty`].
    pub fn result(self) -> &'static str {
        self.field(1)
    }

    /// The parameters after the opcode.
    pub fn parameters(self) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        for group in self.field(2).split(',') {
            let mut words = group.split(' ').filter(|word| !word.is_empty());
            let ty = words.next().unwrap_or("");
            parameters.extend(words.map(|name| Parameter { name, ty }));
        }
        parameters
    }
}

// Parameters come in groups of one type: `i32 row col` is two of them.
classes! {
    TempRegLoad "tempRegLoad" "T" "i32 index";
    TempRegStore "tempRegStore" "void" "i32 index, T value";
    MinPrecXRegLoad "minPrecXRegLoad" "T" "f32* regIndex, i32 index, i8 component";
    MinPrecXRegStore "minPrecXRegStore" "void" "f32* regIndex, i32 index, i8 component, T value";
    LoadInput "loadInput" "T" "i32 inputSigId rowIndex, i8 colIndex, i32 gsVertexAxis";
    StoreOutput "storeOutput" "void" "i32 outputSigId rowIndex, i8 colIndex, T value";
    Unary "unary" "T" "T value";
    IsSpecialFloat "isSpecialFloat" "i1" "T value";
    UnaryBits "unaryBits" "i32" "T value";
    Binary "binary" "T" "T a b";
    BinaryWithTwoOuts "binaryWithTwoOuts" "twoi32" "T a b";
    BinaryWithCarryOrBorrow "binaryWithCarryOrBorrow" "i32c" "T a b";
    Tertiary "tertiary" "T" "T a b c";
    Quaternary "quaternary" "T" "T width offset value replacedValue";
    Dot2 "dot2" "T" "T ax ay bx by";
    Dot3 "dot3" "T" "T ax ay az bx by bz";
    Dot4 "dot4" "T" "T ax ay az aw bx by bz bw";
    CreateHandle "createHandle" "Handle"
        "i8 resourceClass, i32 rangeId, i32 index, i1 nonUniformIndex";
    CbufferLoad "cbufferLoad" "T" "Handle handle, i32 byteOffset, i32 alignment";
    CbufferLoadLegacy "cbufferLoadLegacy" "CBufRet" "Handle handle, i32 regIndex";
    Sample "sample" "ResRet"
        "Handle srv sampler, f32 coord0 coord1 coord2 coord3, i32 offset0 offset1 offset2, f32 clamp";
    SampleBias "sampleBias" "ResRet"
        "Handle srv sampler, f32 coord0 coord1 coord2 coord3, i32 offset0 offset1 offset2, f32 bias clamp";
    SampleLevel "sampleLevel" "ResRet"
        "Handle srv sampler, f32 coord0 coord1 coord2 coord3, i32 offset0 offset1 offset2, f32 LOD";
    SampleGrad "sampleGrad" "ResRet"
        "Handle srv sampler, f32 coord0 coord1 coord2 coord3, i32 offset0 offset1 offset2, f32 ddx0 ddx1 ddx2 ddy0 \
        ddy1 ddy2 clamp";
    SampleCmp "sampleCmp" "ResRet"
        "Handle srv sampler, f32 coord0 coord1 coord2 coord3, i32 offset0 offset1 offset2, f32 compareValue clamp";
    SampleCmpLevelZero "sampleCmpLevelZero" "ResRet"
        "Handle srv sampler, f32 coord0 coord1 coord2 coord3, i32 offset0 offset1 offset2, f32 compareValue";
    TextureLoad "textureLoad" "ResRet"
        "Handle srv, i32 mipLevelOrSampleCount coord0 coord1 coord2 offset0 offset1 offset2";
    TextureStore "textureStore" "void" "Handle srv, i32 coord0 coord1 coord2, T value0 value1 value2 value3, i8 mask";
    BufferLoad "bufferLoad" "ResRet" "Handle srv, i32 index wot";
    BufferStore "bufferStore" "void" "Handle uav, i32 coord0 coord1, T value0 value1 value2 value3, i8 mask";
    BufferUpdateCounter "bufferUpdateCounter" "i32" "Handle uav, i8 inc";
    CheckAccessFullyMapped "checkAccessFullyMapped" "i1" "T status";
    GetDimensions "getDimensions" "Dimensions" "Handle handle, i32 mipLevel";
    TextureGather "textureGather" "ResRet"
        "Handle srv sampler, f32 coord0 coord1 coord2 coord3, i32 offset0 offset1 channel";
    TextureGatherCmp "textureGatherCmp" "ResRet"
        "Handle srv sampler, f32 coord0 coord1 coord2 coord3, i32 offset0 offset1 channel, f32 compareValue";
    Texture2DMSGetSamplePosition "texture2DMSGetSamplePosition" "SamplePos" "Handle srv, i32 index";
    RenderTargetGetSamplePosition "renderTargetGetSamplePosition" "SamplePos" "i32 index";
    RenderTargetGetSampleCount "renderTargetGetSampleCount" "i32" "";
    AtomicBinOp "atomicBinOp" "T" "Handle handle, i32 atomicOp offset0 offset1 offset2, T newValue";
    AtomicCompareExchange "atomicCompareExchange" "T"
        "Handle handle, i32 offset0 offset1 offset2, T compareValue newValue";
    Barrier "barrier" "void" "i32 barrierMode";
    CalculateLOD "calculateLOD" "f32" "Handle handle sampler, T coord0 coord1 coord2, i1 clamped";
    Discard "discard" "void" "i1 condition";
    EvalSnapped "evalSnapped" "T" "i32 inputSigId inputRowIndex, i8 inputColIndex, i32 offsetX offsetY";
    EvalSampleIndex "evalSampleIndex" "T" "i32 inputSigId inputRowIndex, i8 inputColIndex, i32 sampleIndex";
    EvalCentroid "evalCentroid" "T" "i32 inputSigId inputRowIndex, i8 inputColIndex";
    SampleIndex "sampleIndex" "T" "";
    Coverage "coverage" "T" "";
    InnerCoverage "innerCoverage" "T" "";
    ThreadId "threadId" "T" "i32 component";
    GroupId "groupId" "T" "i32 component";
    ThreadIdInGroup "threadIdInGroup" "T" "i32 component";
    FlattenedThreadIdInGroup "flattenedThreadIdInGroup" "T" "";
    EmitStream "emitStream" "void" "i8 streamId";
    CutStream "cutStream" "void" "i8 streamId";
    EmitThenCutStream "emitThenCutStream" "void" "i8 streamId";
    GsInstanceID "gsInstanceID" "T" "";
    MakeDouble "makeDouble" "T" "i32 lo hi";
    SplitDouble "splitDouble" "splitdouble" "T value";
    LoadOutputControlPoint "loadOutputControlPoint" "T" "i32 inputSigId row, i8 col, i32 index";
    LoadPatchConstant "loadPatchConstant" "T" "i32 inputSigId row, i8 col";
    DomainLocation "domainLocation" "T" "i8 component";
    StorePatchConstant "storePatchConstant" "void" "i32 outputSigID row, i8 col, T value";
    OutputControlPointID "outputControlPointID" "T" "";
    PrimitiveID "primitiveID" "T" "";
    CycleCounterLegacy "cycleCounterLegacy" "twoi32" "";
    WaveIsFirstLane "waveIsFirstLane" "i1" "";
    WaveGetLaneIndex "waveGetLaneIndex" "i32" "";
    WaveGetLaneCount "waveGetLaneCount" "i32" "";
    WaveAnyTrue "waveAnyTrue" "i1" "i1 cond";
    WaveAllTrue "waveAllTrue" "i1" "i1 cond";
    WaveActiveAllEqual "waveActiveAllEqual" "i1" "T value";
    WaveActiveBallot "waveActiveBallot" "fouri32" "i1 cond";
    WaveReadLaneAt "waveReadLaneAt" "T" "T value, i32 lane";
    WaveReadLaneFirst "waveReadLaneFirst" "T" "T value";
    WaveActiveOp "waveActiveOp" "T" "T value, i8 op sop";
    WaveActiveBit "waveActiveBit" "T" "T value, i8 op";
    WavePrefixOp "wavePrefixOp" "T" "T value, i8 op sop";
    QuadReadLaneAt "quadReadLaneAt" "T" "T value, i32 quadLane";
    QuadOp "quadOp" "T" "T value, i8 op";
    BitcastI16toF16 "bitcastI16toF16" "f16" "i16 value";
    BitcastF16toI16 "bitcastF16toI16" "i16" "f16 value";
    BitcastI32toF32 "bitcastI32toF32" "f32" "i32 value";
    BitcastF32toI32 "bitcastF32toI32" "i32" "f32 value";
    BitcastI64toF64 "bitcastI64toF64" "f64" "i64 value";
    BitcastF64toI64 "bitcastF64toI64" "i64" "f64 value";
    LegacyF32ToF16 "legacyF32ToF16" "i32" "f32 value";
    LegacyF16ToF32 "legacyF16ToF32" "f32" "i32 value";
    LegacyDoubleToFloat "legacyDoubleToFloat" "f32" "f64 value";
    LegacyDoubleToSInt32 "legacyDoubleToSInt32" "i32" "f64 value";
    LegacyDoubleToUInt32 "legacyDoubleToUInt32" "i32" "f64 value";
    WaveAllOp "waveAllOp" "i32" "i1 value";
    WavePrefixBitCount "wavePrefixOp" "i32" "i1 value";
    AttributeAtVertex "attributeAtVertex" "T" "i32 inputSigId inputRowIndex, i8 inputColIndex vertexID";
    ViewID "viewID" "T" "";
    RawBufferLoad "rawBufferLoad" "ResRet" "Handle srv, i32 index elementOffset, i8 mask, i32 alignment";
    RawBufferStore "rawBufferStore" "void"
        "Handle uav, i32 index elementOffset, T value0 value1 value2 value3, i8 mask, i32 alignment";
    InstanceID "instanceID" "T" "";
    InstanceIndex "instanceIndex" "T" "";
    HitKind "hitKind" "T" "";
    RayFlags "rayFlags" "T" "";
    DispatchRaysIndex "dispatchRaysIndex" "T" "i8 col";
    DispatchRaysDimensions "dispatchRaysDimensions" "T" "i8 col";
    WorldRayOrigin "worldRayOrigin" "T" "i8 col";
    WorldRayDirection "worldRayDirection" "T" "i8 col";
    ObjectRayOrigin "objectRayOrigin" "T" "i8 col";
    ObjectRayDirection "objectRayDirection" "T" "i8 col";
    ObjectToWorld "objectToWorld" "T" "i32 row, i8 col";
    WorldToObject "worldToObject" "T" "i32 row, i8 col";
    RayTMin "rayTMin" "T" "";
    RayTCurrent "rayTCurrent" "T" "";
    IgnoreHit "ignoreHit" "void" "";
    AcceptHitAndEndSearch "acceptHitAndEndSearch" "void" "";
    TraceRay "traceRay" "void"
        "Handle accelerationStructure, i32 rayFlags instanceInclusionMask rayContributionToHitGroupIndex \
        multiplierForGeometryContributionToShaderIndex missShaderIndex, f32 originX originY originZ tMin directionX \
        directionY directionZ tMax, T payload";
    ReportHit "reportHit" "i1" "f32 tHit, i32 hitKind, T attributes";
    CallShader "callShader" "void" "i32 shaderIndex, T parameter";
    CreateHandleForLib "createHandleForLib" "Handle" "T resource";
    PrimitiveIndex "primitiveIndex" "T" "";
    Dot2AddHalf "dot2AddHalf" "T" "T acc, f16 ax ay bx by";
    Dot4AddPacked "dot4AddPacked" "T" "T acc, i32 a b";
    WaveMatch "waveMatch" "fouri32" "T value";
    WaveMultiPrefixOp "waveMultiPrefixOp" "T" "T value, i32 mask0 mask1 mask2 mask3, i8 op sop";
    WaveMultiPrefixBitCount "waveMultiPrefixBitCount" "i32" "i1 value, i32 mask0 mask1 mask2 mask3";
    SetMeshOutputCounts "setMeshOutputCounts" "void" "i32 numVertices numPrimitives";
    EmitIndices "emitIndices" "void" "i32 primitiveIndex vertexIndex0 vertexIndex1 vertexIndex2";
    GetMeshPayload "getMeshPayload" "T" "";
    StoreVertexOutput "storeVertexOutput" "void" "i32 outputSigId rowIndex, i8 colIndex, T value, i32 vertexIndex";
    StorePrimitiveOutput "storePrimitiveOutput" "void"
        "i32 outputSigId rowIndex, i8 colIndex, T value, i32 primitiveIndex";
    DispatchMesh "dispatchMesh" "void" "i32 threadGroupCountX threadGroupCountY threadGroupCountZ, T payload";
    WriteSamplerFeedback "writeSamplerFeedback" "void" "Handle feedbackTex sampledTex sampler, f32 c0 c1 c2 c3 clamp";
    WriteSamplerFeedbackBias "writeSamplerFeedbackBias" "void"
        "Handle feedbackTex sampledTex sampler, f32 c0 c1 c2 c3 bias clamp";
    WriteSamplerFeedbackLevel "writeSamplerFeedbackLevel" "void"
        "Handle feedbackTex sampledTex sampler, f32 c0 c1 c2 c3 lod";
    WriteSamplerFeedbackGrad "writeSamplerFeedbackGrad" "void"
        "Handle feedbackTex sampledTex sampler, f32 c0 c1 c2 c3 ddx0 ddx1 ddx2 ddy0 ddy1 ddy2 clamp";
    AllocateRayQuery "allocateRayQuery" "i32" "i32 constRayFlags";
    RayQueryTraceRayInline "rayQuery_TraceRayInline" "void"
        "i32 rayQueryHandle, Handle accelerationStructure, i32 rayFlags instanceInclusionMask, f32 originX originY \
        originZ tMin directionX directionY directionZ tMax";
    RayQueryProceed "rayQuery_Proceed" "T" "i32 rayQueryHandle";
    RayQueryAbort "rayQuery_Abort" "void" "i32 rayQueryHandle";
    RayQueryCommitNonOpaqueTriangleHit "rayQuery_CommitNonOpaqueTriangleHit" "void" "i32 rayQueryHandle";
    RayQueryCommitProceduralPrimitiveHit "rayQuery_CommitProceduralPrimitiveHit" "void" "i32 rayQueryHandle, f32 t";
    RayQueryStateScalar "rayQuery_StateScalar" "T" "i32 rayQueryHandle";
    RayQueryStateMatrix "rayQuery_StateMatrix" "T" "i32 rayQueryHandle row, i8 col";
    RayQueryStateVector "rayQuery_StateVector" "T" "i32 rayQueryHandle, i8 component";
    GeometryIndex "geometryIndex" "T" "";
    AnnotateHandle "annotateHandle" "Handle" "Handle res, ResourceProperties props";
    CreateHandleFromBinding "createHandleFromBinding" "Handle"
        "ResBind bind, i32 index, i1 nonUniformIndex";
    CreateHandleFromHeap "createHandleFromHeap" "Handle" "i32 index, i1 samplerHeap nonUniformIndex";
    Unpack4x8 "unpack4x8" "four" "i8 unpackMode, i32 pk";
    Pack4x8 "pack4x8" "i32" "i8 packMode, T x y z w";
    IsHelperLane "isHelperLane" "T" "";
    QuadVote "quadVote" "i1" "i1 cond, i8 op";
    TextureGatherRaw "textureGatherRaw" "ResRet"
        "Handle srv sampler, f32 coord0 coord1 coord2 coord3, i32 offset0 offset1";
    SampleCmpLevel "sampleCmpLevel" "ResRet"
        "Handle srv sampler, f32 coord0 coord1 coord2 coord3, i32 offset0 offset1 offset2, f32 compareValue lod";
    TextureStoreSample "textureStoreSample" "void"
        "Handle srv, i32 coord0 coord1 coord2, T value0 value1 value2 value3, i8 mask, i32 sampleIdx";
    AllocateNodeOutputRecords "allocateNodeOutputRecords" "NodeRecordHandle"
        "NodeHandle output, i32 numRecords, i1 perThread";
    GetNodeRecordPtr "getNodeRecordPtr" "T" "NodeRecordHandle recordhandle, i32 arrayIndex";
    IncrementOutputCount "incrementOutputCount" "void" "NodeHandle output, i32 count, i1 perThread";
    OutputComplete "outputComplete" "void" "NodeRecordHandle output";
    GetInputRecordCount "getInputRecordCount" "i32" "NodeRecordHandle input";
    FinishedCrossGroupSharing "finishedCrossGroupSharing" "i1" "NodeRecordHandle input";
    BarrierByMemoryType "barrierByMemoryType" "void" "i32 memoryTypeFlags semanticFlags";
    BarrierByMemoryHandle "barrierByMemoryHandle" "void" "Handle object, i32 semanticFlags";
    BarrierByNodeRecordHandle "barrierByNodeRecordHandle" "void" "NodeRecordHandle object, i32 semanticFlags";
    CreateNodeOutputHandle "createNodeOutputHandle" "NodeHandle" "i32 metadataIdx";
    IndexNodeHandle "indexNodeHandle" "NodeHandle" "NodeHandle nodeOutputHandle, i32 arrayIndex";
    AnnotateNodeHandle "annotateNodeHandle" "NodeHandle" "NodeHandle node, NodeInfo props";
    CreateNodeInputRecordHandle "createNodeInputRecordHandle" "NodeRecordHandle" "i32 metadataIdx";
    AnnotateNodeRecordHandle "annotateNodeRecordHandle" "NodeRecordHandle"
        "NodeRecordHandle noderecord, NodeRecordInfo props";
    NodeOutputIsValid "nodeOutputIsValid" "i1" "NodeHandle output";
    GetRemainingRecursionLevels "getRemainingRecursionLevels" "i32" "";
    SampleCmpGrad "sampleCmpGrad" "ResRet"
        "Handle srv sampler, f32 coord0 coord1 coord2 coord3, i32 offset0 offset1 offset2, f32 compareValue ddx0 ddx1 \
        ddx2 ddy0 ddy1 ddy2 clamp";
    SampleCmpBias "sampleCmpBias" "ResRet"
        "Handle srv sampler, f32 coord0 coord1 coord2 coord3, i32 offset0 offset1 offset2, f32 compareValue bias clamp";
    StartVertexLocation "startVertexLocation" "T" "";
    StartInstanceLocation "startInstanceLocation" "T" "";
}

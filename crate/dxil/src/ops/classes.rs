//! The function that each class of DXIL operations shares: its name, parameters and result.

use super::types::OpType;

/// One parameter of a `dx.op` function, after the opcode.
#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub ty: OpType,
}

struct Row {
    name: &'static str,
    parameters: &'static [Parameter],
    result: OpType,
}

macro_rules! classes {
    ($($class:ident = $name:ident($($parameter:ident: $ty:ident),*) -> $result:ident;)*) => {
        /// Operations of one class and overload call one function, and differ in their first
        /// argument.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum OpClass { $($class),* }

        /// Indexed by [`OpClass`].
        static ROWS: &[Row] = &[$(Row {
            name: stringify!($name),
            parameters: &[$(Parameter { name: stringify!($parameter), ty: OpType::$ty }),*],
            result: OpType::$result,
        }),*];
    };
}

impl OpClass {
    /// The name between `dx.op.` and the overload.
    pub fn name(self) -> &'static str {
        ROWS[self as usize].name
    }

    pub fn result(self) -> OpType {
        ROWS[self as usize].result
    }

    /// The parameters after the opcode.
    pub fn parameters(self) -> &'static [Parameter] {
        ROWS[self as usize].parameters
    }

    /// The index, among [`Self::parameters`], of the first that has the overload's type.
    pub fn overloaded_parameter(self) -> Option<usize> {
        let mut parameters = self.parameters().iter();
        parameters.position(|parameter| parameter.ty == OpType::T)
    }
}

classes! {
    TempRegLoad = tempRegLoad(index: I32) -> T;
    TempRegStore = tempRegStore(index: I32, value: T) -> Void;
    MinPrecXRegLoad = minPrecXRegLoad(regIndex: F32Pointer, index: I32, component: I8) -> T;
    MinPrecXRegStore = minPrecXRegStore(
        regIndex: F32Pointer, index: I32, component: I8, value: T
    ) -> Void;
    LoadInput = loadInput(inputSigId: I32, rowIndex: I32, colIndex: I8, gsVertexAxis: I32) -> T;
    StoreOutput = storeOutput(outputSigId: I32, rowIndex: I32, colIndex: I8, value: T) -> Void;
    Unary = unary(value: T) -> T;
    IsSpecialFloat = isSpecialFloat(value: T) -> I1;
    UnaryBits = unaryBits(value: T) -> I32;
    Binary = binary(a: T, b: T) -> T;
    BinaryWithTwoOuts = binaryWithTwoOuts(a: T, b: T) -> TwoI32;
    BinaryWithCarryOrBorrow = binaryWithCarryOrBorrow(a: T, b: T) -> I32Carry;
    Tertiary = tertiary(a: T, b: T, c: T) -> T;
    Quaternary = quaternary(width: T, offset: T, value: T, replacedValue: T) -> T;
    Dot2 = dot2(ax: T, ay: T, bx: T, by: T) -> T;
    Dot3 = dot3(ax: T, ay: T, az: T, bx: T, by: T, bz: T) -> T;
    Dot4 = dot4(ax: T, ay: T, az: T, aw: T, bx: T, by: T, bz: T, bw: T) -> T;
    CreateHandle = createHandle(
        resourceClass: I8, rangeId: I32, index: I32, nonUniformIndex: I1
    ) -> Handle;
    CbufferLoad = cbufferLoad(handle: Handle, byteOffset: I32, alignment: I32) -> T;
    CbufferLoadLegacy = cbufferLoadLegacy(handle: Handle, regIndex: I32) -> CBufRet;
    Sample = sample(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, clamp: F32
    ) -> ResRet;
    SampleBias = sampleBias(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, bias: F32, clamp: F32
    ) -> ResRet;
    SampleLevel = sampleLevel(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, LOD: F32
    ) -> ResRet;
    SampleGrad = sampleGrad(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, ddx0: F32, ddx1: F32, ddx2: F32, ddy0: F32,
        ddy1: F32, ddy2: F32, clamp: F32
    ) -> ResRet;
    SampleCmp = sampleCmp(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, compareValue: F32, clamp: F32
    ) -> ResRet;
    SampleCmpLevelZero = sampleCmpLevelZero(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, compareValue: F32
    ) -> ResRet;
    TextureLoad = textureLoad(
        srv: Handle, mipLevelOrSampleCount: I32, coord0: I32, coord1: I32, coord2: I32,
        offset0: I32, offset1: I32, offset2: I32
    ) -> ResRet;
    TextureStore = textureStore(
        srv: Handle, coord0: I32, coord1: I32, coord2: I32, value0: T, value1: T, value2: T,
        value3: T, mask: I8
    ) -> Void;
    BufferLoad = bufferLoad(srv: Handle, index: I32, wot: I32) -> ResRet;
    BufferStore = bufferStore(
        uav: Handle, coord0: I32, coord1: I32, value0: T, value1: T, value2: T, value3: T, mask: I8
    ) -> Void;
    BufferUpdateCounter = bufferUpdateCounter(uav: Handle, inc: I8) -> I32;
    CheckAccessFullyMapped = checkAccessFullyMapped(status: T) -> I1;
    GetDimensions = getDimensions(handle: Handle, mipLevel: I32) -> Dimensions;
    TextureGather = textureGather(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, channel: I32
    ) -> ResRet;
    TextureGatherCmp = textureGatherCmp(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, channel: I32, compareValue: F32
    ) -> ResRet;
    Texture2DMSGetSamplePosition = texture2DMSGetSamplePosition(
        srv: Handle, index: I32
    ) -> SamplePos;
    RenderTargetGetSamplePosition = renderTargetGetSamplePosition(index: I32) -> SamplePos;
    RenderTargetGetSampleCount = renderTargetGetSampleCount() -> I32;
    AtomicBinOp = atomicBinOp(
        handle: Handle, atomicOp: I32, offset0: I32, offset1: I32, offset2: I32, newValue: T
    ) -> T;
    AtomicCompareExchange = atomicCompareExchange(
        handle: Handle, offset0: I32, offset1: I32, offset2: I32, compareValue: T, newValue: T
    ) -> T;
    Barrier = barrier(barrierMode: I32) -> Void;
    CalculateLOD = calculateLOD(
        handle: Handle, sampler: Handle, coord0: T, coord1: T, coord2: T, clamped: I1
    ) -> F32;
    Discard = discard(condition: I1) -> Void;
    EvalSnapped = evalSnapped(
        inputSigId: I32, inputRowIndex: I32, inputColIndex: I8, offsetX: I32, offsetY: I32
    ) -> T;
    EvalSampleIndex = evalSampleIndex(
        inputSigId: I32, inputRowIndex: I32, inputColIndex: I8, sampleIndex: I32
    ) -> T;
    EvalCentroid = evalCentroid(inputSigId: I32, inputRowIndex: I32, inputColIndex: I8) -> T;
    SampleIndex = sampleIndex() -> T;
    Coverage = coverage() -> T;
    InnerCoverage = innerCoverage() -> T;
    ThreadId = threadId(component: I32) -> T;
    GroupId = groupId(component: I32) -> T;
    ThreadIdInGroup = threadIdInGroup(component: I32) -> T;
    FlattenedThreadIdInGroup = flattenedThreadIdInGroup() -> T;
    EmitStream = emitStream(streamId: I8) -> Void;
    CutStream = cutStream(streamId: I8) -> Void;
    EmitThenCutStream = emitThenCutStream(streamId: I8) -> Void;
    GsInstanceID = gsInstanceID() -> T;
    MakeDouble = makeDouble(lo: I32, hi: I32) -> T;
    SplitDouble = splitDouble(value: T) -> SplitDouble;
    LoadOutputControlPoint = loadOutputControlPoint(
        inputSigId: I32, row: I32, col: I8, index: I32
    ) -> T;
    LoadPatchConstant = loadPatchConstant(inputSigId: I32, row: I32, col: I8) -> T;
    DomainLocation = domainLocation(component: I8) -> T;
    StorePatchConstant = storePatchConstant(outputSigID: I32, row: I32, col: I8, value: T) -> Void;
    OutputControlPointID = outputControlPointID() -> T;
    PrimitiveID = primitiveID() -> T;
    CycleCounterLegacy = cycleCounterLegacy() -> TwoI32;
    WaveIsFirstLane = waveIsFirstLane() -> I1;
    WaveGetLaneIndex = waveGetLaneIndex() -> I32;
    WaveGetLaneCount = waveGetLaneCount() -> I32;
    WaveAnyTrue = waveAnyTrue(cond: I1) -> I1;
    WaveAllTrue = waveAllTrue(cond: I1) -> I1;
    WaveActiveAllEqual = waveActiveAllEqual(value: T) -> I1;
    WaveActiveBallot = waveActiveBallot(cond: I1) -> FourI32;
    WaveReadLaneAt = waveReadLaneAt(value: T, lane: I32) -> T;
    WaveReadLaneFirst = waveReadLaneFirst(value: T) -> T;
    WaveActiveOp = waveActiveOp(value: T, op: I8, sop: I8) -> T;
    WaveActiveBit = waveActiveBit(value: T, op: I8) -> T;
    WavePrefixOp = wavePrefixOp(value: T, op: I8, sop: I8) -> T;
    QuadReadLaneAt = quadReadLaneAt(value: T, quadLane: I32) -> T;
    QuadOp = quadOp(value: T, op: I8) -> T;
    BitcastI16toF16 = bitcastI16toF16(value: I16) -> F16;
    BitcastF16toI16 = bitcastF16toI16(value: F16) -> I16;
    BitcastI32toF32 = bitcastI32toF32(value: I32) -> F32;
    BitcastF32toI32 = bitcastF32toI32(value: F32) -> I32;
    BitcastI64toF64 = bitcastI64toF64(value: I64) -> F64;
    BitcastF64toI64 = bitcastF64toI64(value: F64) -> I64;
    LegacyF32ToF16 = legacyF32ToF16(value: F32) -> I32;
    LegacyF16ToF32 = legacyF16ToF32(value: I32) -> F32;
    LegacyDoubleToFloat = legacyDoubleToFloat(value: F64) -> F32;
    LegacyDoubleToSInt32 = legacyDoubleToSInt32(value: F64) -> I32;
    LegacyDoubleToUInt32 = legacyDoubleToUInt32(value: F64) -> I32;
    WaveAllOp = waveAllOp(value: I1) -> I32;
    WavePrefixBitCount = wavePrefixOp(value: I1) -> I32;
    AttributeAtVertex = attributeAtVertex(
        inputSigId: I32, inputRowIndex: I32, inputColIndex: I8, vertexID: I8
    ) -> T;
    ViewID = viewID() -> T;
    RawBufferLoad = rawBufferLoad(
        srv: Handle, index: I32, elementOffset: I32, mask: I8, alignment: I32
    ) -> ResRet;
    RawBufferStore = rawBufferStore(
        uav: Handle, index: I32, elementOffset: I32, value0: T, value1: T, value2: T, value3: T,
        mask: I8, alignment: I32
    ) -> Void;
    InstanceID = instanceID() -> T;
    InstanceIndex = instanceIndex() -> T;
    HitKind = hitKind() -> T;
    RayFlags = rayFlags() -> T;
    DispatchRaysIndex = dispatchRaysIndex(col: I8) -> T;
    DispatchRaysDimensions = dispatchRaysDimensions(col: I8) -> T;
    WorldRayOrigin = worldRayOrigin(col: I8) -> T;
    WorldRayDirection = worldRayDirection(col: I8) -> T;
    ObjectRayOrigin = objectRayOrigin(col: I8) -> T;
    ObjectRayDirection = objectRayDirection(col: I8) -> T;
    ObjectToWorld = objectToWorld(row: I32, col: I8) -> T;
    WorldToObject = worldToObject(row: I32, col: I8) -> T;
    RayTMin = rayTMin() -> T;
    RayTCurrent = rayTCurrent() -> T;
    IgnoreHit = ignoreHit() -> Void;
    AcceptHitAndEndSearch = acceptHitAndEndSearch() -> Void;
    TraceRay = traceRay(
        accelerationStructure: Handle, rayFlags: I32, instanceInclusionMask: I32,
        rayContributionToHitGroupIndex: I32, multiplierForGeometryContributionToShaderIndex: I32,
        missShaderIndex: I32, originX: F32, originY: F32, originZ: F32, tMin: F32, directionX: F32,
        directionY: F32, directionZ: F32, tMax: F32, payload: T
    ) -> Void;
    ReportHit = reportHit(tHit: F32, hitKind: I32, attributes: T) -> I1;
    CallShader = callShader(shaderIndex: I32, parameter: T) -> Void;
    CreateHandleForLib = createHandleForLib(resource: T) -> Handle;
    PrimitiveIndex = primitiveIndex() -> T;
    Dot2AddHalf = dot2AddHalf(acc: T, ax: F16, ay: F16, bx: F16, by: F16) -> T;
    Dot4AddPacked = dot4AddPacked(acc: T, a: I32, b: I32) -> T;
    WaveMatch = waveMatch(value: T) -> FourI32;
    WaveMultiPrefixOp = waveMultiPrefixOp(
        value: T, mask0: I32, mask1: I32, mask2: I32, mask3: I32, op: I8, sop: I8
    ) -> T;
    WaveMultiPrefixBitCount = waveMultiPrefixBitCount(
        value: I1, mask0: I32, mask1: I32, mask2: I32, mask3: I32
    ) -> I32;
    SetMeshOutputCounts = setMeshOutputCounts(numVertices: I32, numPrimitives: I32) -> Void;
    EmitIndices = emitIndices(
        primitiveIndex: I32, vertexIndex0: I32, vertexIndex1: I32, vertexIndex2: I32
    ) -> Void;
    GetMeshPayload = getMeshPayload() -> T;
    StoreVertexOutput = storeVertexOutput(
        outputSigId: I32, rowIndex: I32, colIndex: I8, value: T, vertexIndex: I32
    ) -> Void;
    StorePrimitiveOutput = storePrimitiveOutput(
        outputSigId: I32, rowIndex: I32, colIndex: I8, value: T, primitiveIndex: I32
    ) -> Void;
    DispatchMesh = dispatchMesh(
        threadGroupCountX: I32, threadGroupCountY: I32, threadGroupCountZ: I32, payload: T
    ) -> Void;
    WriteSamplerFeedback = writeSamplerFeedback(
        feedbackTex: Handle, sampledTex: Handle, sampler: Handle, c0: F32, c1: F32, c2: F32,
        c3: F32, clamp: F32
    ) -> Void;
    WriteSamplerFeedbackBias = writeSamplerFeedbackBias(
        feedbackTex: Handle, sampledTex: Handle, sampler: Handle, c0: F32, c1: F32, c2: F32,
        c3: F32, bias: F32, clamp: F32
    ) -> Void;
    WriteSamplerFeedbackLevel = writeSamplerFeedbackLevel(
        feedbackTex: Handle, sampledTex: Handle, sampler: Handle, c0: F32, c1: F32, c2: F32,
        c3: F32, lod: F32
    ) -> Void;
    WriteSamplerFeedbackGrad = writeSamplerFeedbackGrad(
        feedbackTex: Handle, sampledTex: Handle, sampler: Handle, c0: F32, c1: F32, c2: F32,
        c3: F32, ddx0: F32, ddx1: F32, ddx2: F32, ddy0: F32, ddy1: F32, ddy2: F32, clamp: F32
    ) -> Void;
    AllocateRayQuery = allocateRayQuery(constRayFlags: I32) -> I32;
    RayQueryTraceRayInline = rayQuery_TraceRayInline(
        rayQueryHandle: I32, accelerationStructure: Handle, rayFlags: I32,
        instanceInclusionMask: I32, originX: F32, originY: F32, originZ: F32, tMin: F32,
        directionX: F32, directionY: F32, directionZ: F32, tMax: F32
    ) -> Void;
    RayQueryProceed = rayQuery_Proceed(rayQueryHandle: I32) -> T;
    RayQueryAbort = rayQuery_Abort(rayQueryHandle: I32) -> Void;
    RayQueryCommitNonOpaqueTriangleHit = rayQuery_CommitNonOpaqueTriangleHit(
        rayQueryHandle: I32
    ) -> Void;
    RayQueryCommitProceduralPrimitiveHit = rayQuery_CommitProceduralPrimitiveHit(
        rayQueryHandle: I32, t: F32
    ) -> Void;
    RayQueryStateScalar = rayQuery_StateScalar(rayQueryHandle: I32) -> T;
    RayQueryStateMatrix = rayQuery_StateMatrix(rayQueryHandle: I32, row: I32, col: I8) -> T;
    RayQueryStateVector = rayQuery_StateVector(rayQueryHandle: I32, component: I8) -> T;
    GeometryIndex = geometryIndex() -> T;
    AnnotateHandle = annotateHandle(res: Handle, props: ResourceProperties) -> Handle;
    CreateHandleFromBinding = createHandleFromBinding(
        bind: ResBind, index: I32, nonUniformIndex: I1
    ) -> Handle;
    CreateHandleFromHeap = createHandleFromHeap(
        index: I32, samplerHeap: I1, nonUniformIndex: I1
    ) -> Handle;
    Unpack4x8 = unpack4x8(unpackMode: I8, pk: I32) -> Four;
    Pack4x8 = pack4x8(packMode: I8, x: T, y: T, z: T, w: T) -> I32;
    IsHelperLane = isHelperLane() -> T;
    QuadVote = quadVote(cond: I1, op: I8) -> I1;
    TextureGatherRaw = textureGatherRaw(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32
    ) -> ResRet;
    SampleCmpLevel = sampleCmpLevel(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, compareValue: F32, lod: F32
    ) -> ResRet;
    TextureStoreSample = textureStoreSample(
        srv: Handle, coord0: I32, coord1: I32, coord2: I32, value0: T, value1: T, value2: T,
        value3: T, mask: I8, sampleIdx: I32
    ) -> Void;
    AllocateNodeOutputRecords = allocateNodeOutputRecords(
        output: NodeHandle, numRecords: I32, perThread: I1
    ) -> NodeRecordHandle;
    GetNodeRecordPtr = getNodeRecordPtr(recordhandle: NodeRecordHandle, arrayIndex: I32) -> T;
    IncrementOutputCount = incrementOutputCount(
        output: NodeHandle, count: I32, perThread: I1
    ) -> Void;
    OutputComplete = outputComplete(output: NodeRecordHandle) -> Void;
    GetInputRecordCount = getInputRecordCount(input: NodeRecordHandle) -> I32;
    FinishedCrossGroupSharing = finishedCrossGroupSharing(input: NodeRecordHandle) -> I1;
    BarrierByMemoryType = barrierByMemoryType(memoryTypeFlags: I32, semanticFlags: I32) -> Void;
    BarrierByMemoryHandle = barrierByMemoryHandle(object: Handle, semanticFlags: I32) -> Void;
    BarrierByNodeRecordHandle = barrierByNodeRecordHandle(
        object: NodeRecordHandle, semanticFlags: I32
    ) -> Void;
    CreateNodeOutputHandle = createNodeOutputHandle(metadataIdx: I32) -> NodeHandle;
    IndexNodeHandle = indexNodeHandle(nodeOutputHandle: NodeHandle, arrayIndex: I32) -> NodeHandle;
    AnnotateNodeHandle = annotateNodeHandle(node: NodeHandle, props: NodeInfo) -> NodeHandle;
    CreateNodeInputRecordHandle = createNodeInputRecordHandle(metadataIdx: I32) -> NodeRecordHandle;
    AnnotateNodeRecordHandle = annotateNodeRecordHandle(
        noderecord: NodeRecordHandle, props: NodeRecordInfo
    ) -> NodeRecordHandle;
    NodeOutputIsValid = nodeOutputIsValid(output: NodeHandle) -> I1;
    GetRemainingRecursionLevels = getRemainingRecursionLevels() -> I32;
    SampleCmpGrad = sampleCmpGrad(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, compareValue: F32, ddx0: F32, ddx1: F32,
        ddx2: F32, ddy0: F32, ddy1: F32, ddy2: F32, clamp: F32
    ) -> ResRet;
    SampleCmpBias = sampleCmpBias(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32,
        offset0: I32, offset1: I32, offset2: I32, compareValue: F32, bias: F32, clamp: F32
    ) -> ResRet;
    StartVertexLocation = startVertexLocation() -> T;
    StartInstanceLocation = startInstanceLocation() -> T;
}

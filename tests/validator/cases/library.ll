; Each `;!` line names a rule, or `ok`, and then pairs of a text and its replacement that break that rule.
;! Sm.GSOutputVertexCountRange | i32 3, i32 4, i32 1, i32 5, i32 1} | i32 3, i32 1025, i32 1, i32 5, i32 1}
;! Sm.GSInstanceCountRange | i32 3, i32 4, i32 1, i32 5, i32 1} | i32 3, i32 4, i32 1, i32 5, i32 33}
;! Sm.GSValidOutputPrimitiveTopology | i32 3, i32 4, i32 1, i32 5, i32 1} | i32 3, i32 4, i32 1, i32 4, i32 1}
;! Sm.GSValidInputPrimitive | i32 3, i32 4, i32 1, i32 5, i32 1} | i32 4, i32 4, i32 1, i32 5, i32 1}
;! Instr.OperandRange | i8 0, i32 2) | i8 0, i32 3)
;! Instr.OperandRange | (i32 97, i8 0) | (i32 97, i8 1)
;! Sm.ValidDomain | i32 2, i32 2, i32 1, i32 1, i32 2, | i32 2, i32 2, i32 0, i32 1, i32 2,
;! Sm.TessFactorForDomain | i32 2, i32 2, i32 1, i32 1, i32 2, | i32 2, i32 2, i32 2, i32 1, i32 3,
;! Sm.TessFactorSizeMatchDomain | i32 2, i32 2, i32 1, i32 1, i32 2, | i32 2, i32 2, i32 3, i32 1, i32 3,
;! Sm.IsoLineOutputPrimitiveMismatch | i32 1, i32 2, float | i32 1, i32 3, float
;! Meta.TessellatorPartition | i32 1, i32 2, float | i32 0, i32 2, float
;! Meta.MaxTessFactor | float 64.0} | float 65.0}
;! Sm.OutputControlPointCountRange | @patch, i32 2, i32 2 | @patch, i32 2, i32 0
;! Sm.HSInputControlPointCountRange | @patch, i32 2 | @patch, i32 33
;! Sm.OpcodeInInvalidFunction | ; hull | call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 1.0)
;! Sm.DomainLocationIdxOOB | (i32 105, i8 1) | (i32 105, i8 2)
;! Instr.SignatureOperationNotInEntry | ; helper | %x = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 0)
;! Sm.IncompatibleStage | ; helper | %x = call float @dx.op.rayTMin.f32(i32 153) | ; hull | call void @helper()
;! ok | ; helper | %x = call float @dx.op.rayTMin.f32(i32 153) | ; miss | call void @helper()
;! Sm.IncompatibleRequiresGroup | ; helper | store i32 0, i32 addrspace(3)* @count | ; miss | call void @helper()
;! Sm.TGSMUnsupported | ; miss | store i32 0, i32 addrspace(3)* @count
;! Instr.MissingSetMeshOutputCounts | call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1) |
;! Instr.MultipleSetMeshOutputCounts | ; mesh | call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)
;! Instr.NonDominatingSetMeshOutputCounts | br label %counts | br i1 true, label %counts, label %indices
;! Sm.MeshShaderMaxVertexCount | !30, i32 3, i32 1 | !30, i32 257, i32 1
;! Sm.MeshShaderPayloadSizeDeclared | i32 2, i32 8} | i32 2, i32 4}
;! Sm.MeshShaderPayloadSize | i32 2, i32 8} | i32 2, i32 16388}
;! Sm.ThreadGroupChannelRange | i32 15, i32 13, i32 1, | i32 15, | i32 4}}}, i32 4, !30 | i32 4}}}, i32 4, !{i32 0, i32 1, i32 1} | i32 20, !{!{i32 1, i32 97 | i32 21, !{!{i32 1, i32 6
;! Decl.NodeLaunchInputType | i32 15, i32 13, i32 1, | i32 15,
;! Meta.FlagsUsage | @patch, i32 2, i32 2, i32 1, i32 1, i32 2, float 64.0} | @patch, i32 2, i32 2, i32 1, i32 1, i32 2, float 64.0}, i32 0, i64 8
;! Sm.MeshShaderInOutSize | i32 2, i32 8} | i32 2, i32 48129}
;! Sm.MaxTheadGroup | !30 = !{i32 32, i32 1 | !30 = !{i32 32, i32 5
;! Instr.NonDominatingDispatchMesh | br label %dispatch | br i1 true, label %dispatch, label %end
;! Sm.AmplificationShaderPayloadSize | !{!30, i32 8} | !{!30, i32 16388}
;! Sm.RayShaderPayloadSize | i32 11, i32 6, i32 8} | i32 11, i32 6, i32 4}
;! ok | %Payload = type { i32, i32 } | %Payload = type { <3 x i32> } | i32 2, i32 8} | i32 2, i32 12} | i32 11, i32 6, i32 8} | i32 11, i32 6, i32 12}
;! Decl.ShaderMissingArg | i32 8, i32 11, | i32 8, i32 10,
;! Flow.FunctionCall | i32 8, i32 11, | i32 8, i32 7,
;! Instr.ResourceUser | ; miss | %same = select i1 true, %Constants* @constants, %Constants* @constants
;! Decl.ResourceInFnSig | @helper() { | @helper(%dx.types.Handle %handle) {
;! ok | ; hull | musttail call void @helper()
;! Bitcode.Valid | ; miss | musttail call void @helper()
;! ok | ; helper | %lanes = alloca <2 x float>
;! Sm.CBufferElementOverflow | i32 3, i32 4, i32 7 | i32 3, i32 8, i32 7
;! Sm.CBufferOffsetOverlap | i32 3, i32 4, i32 7 | i32 3, i32 0, i32 7
;! Meta.WellFormed | i32 3, i32 4, i32 7 | i32 3, i32 4, i32 70
;! Instr.SVConflictingLaunchMode | i32 13, i32 1, | i32 13, i32 2,
;! Decl.NodeLaunchInputType | !{i32 1, i32 97, | !{i32 1, i32 65,
;! ok | ; node | %slope = call float @dx.op.unary.f32(i32 83, float 1.0) | declare float | declare float @dx.op.unary.f32(i32, float)\ndeclare float | i32 13, i32 1, | i32 13, i32 2, | !{i32 1, i32 97, | !{i32 1, i32 65, | threadId.i32(i32 93 | threadIdInGroup.i32(i32 95 | threadId.i32(i32, | threadIdInGroup.i32(i32,
;! Sm.IncompatibleDerivLaunch | ; node | %slope = call float @dx.op.unary.f32(i32 83, float 1.0) | declare float | declare float @dx.op.unary.f32(i32, float)\ndeclare float | i32 13, i32 1, | i32 13, i32 3,
;! Instr.NodeRecordHandleUseAfterComplete | ; node | call void @dx.op.outputComplete(i32 241, %dx.types.NodeRecordHandle %record)
;! ok | @count = | @llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 1, void ()* @helper }]\n@count =
;! Bitcode.Valid | @count = | @llvm.global_ctors = appending global [1 x { i16, void ()*, i8* }] zeroinitializer\n@count =
;! Bitcode.Valid | @count = | @llvm.global_dtors = appending global [0 x { i32, i8*, i8* }] zeroinitializer\n@count =
;! Bitcode.Valid | @count = | @llvm.global_dtors = appending global [1 x { i32, void ()*, i32* }] zeroinitializer\n@count =
;! ok | @count = | @llvm.used = appending global [1 x i8*] [i8* bitcast (void ()* @helper to i8*)]\n@count =
;! Bitcode.Valid | @count = | @llvm.used = appending global [1 x i8*] zeroinitializer\n@count =
;! Bitcode.Valid | @count = | @llvm.used = appending global [2 x void ()*] [void ()* @helper, void ()* null]\n@count =
;! Bitcode.Valid | @count = | @llvm.compiler.used = appending global [1 x i32*] [i32* @0]\n@0 = external global i32\n@count =
;! ok | @helper() { | @helper(i32* sret %a, i32* nest %b, i32* byval %c) {
;! Bitcode.Valid | @helper() { | @helper(i32* sret %a, i32* sret %b) {
;! Bitcode.Valid | @helper() { | @helper(i32* nest %a, i32* nest %b) {
;! Bitcode.Valid | @helper() { | @helper(%Hidden* byval %a) { | @count = | %Hidden = type opaque\n@count =
;! Bitcode.Valid | ; hull | call void @helper() align 8
;! ok | ; helper | call void (...) @any() | declare float | declare void @any(...)\ndeclare float
;! Bitcode.Valid | ; helper | call void (...) @any() | declare float | declare fastcc void @any(...)\ndeclare float
;! ok | !0 = | !llvm.module.flags = !{!40, !41}\n!40 = !{i32 3, !"a", !{!"b", i32 1}}\n!41 = !{i32 1, !"b", i32 1}\n!0 =
;! Bitcode.Valid | !0 = | !llvm.module.flags = !{!40, !41}\n!40 = !{i32 3, !"a", !{!"b", i32 2}}\n!41 = !{i32 1, !"b", i32 1}\n!0 =

target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.NodeRecordHandle = type { i8* }
%Constants = type { float, float }
%Payload = type { i32, i32 }

@constants = external constant %Constants
@count = addrspace(3) global i32 undef

define void @helper() {
  ; helper
  ret void
}

define void @geometry() {
  %weight = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 2)
  call void @dx.op.emitStream(i32 97, i8 0)
  ret void
}

define void @hull() {
  ; hull
  ret void
}

define void @patch() {
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 1, i8 0, float 2.0)
  ret void
}

define void @domain() {
  %v = call float @dx.op.domainLocation.f32(i32 105, i8 1)
  ret void
}

define void @mesh() {
  %payload = call %Payload* @dx.op.getMeshPayload.Payload(i32 170)
  store i32 0, i32 addrspace(3)* @count
  ; mesh
  br label %counts

counts:
  call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)
  br label %indices

indices:
  call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2)
  ret void
}

define void @amplification() {
  %payload = alloca %Payload
  br label %dispatch

dispatch:
  call void @dx.op.dispatchMesh.Payload(i32 173, i32 1, i32 1, i32 1, %Payload* %payload)
  br label %end

end:
  ret void
}

define void @miss(%Payload* %payload) {
  %loaded = load %Constants, %Constants* @constants
  %handle = call %dx.types.Handle @dx.op.createHandleForLib.Constants(i32 160, %Constants %loaded)
  %t = call float @dx.op.rayTMin.f32(i32 153)
  ; miss
  ret void
}

define void @node() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %record = call %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32 250, i32 0)
  call void @dx.op.outputComplete(i32 241, %dx.types.NodeRecordHandle %record)
  ; node
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare void @dx.op.emitStream(i32, i8)
declare void @dx.op.storePatchConstant.f32(i32, i32, i32, i8, float)
declare float @dx.op.domainLocation.f32(i32, i8)
declare %Payload* @dx.op.getMeshPayload.Payload(i32)
declare void @dx.op.setMeshOutputCounts(i32, i32, i32)
declare void @dx.op.emitIndices(i32, i32, i32, i32, i32)
declare void @dx.op.dispatchMesh.Payload(i32, i32, i32, i32, %Payload*)
declare %dx.types.Handle @dx.op.createHandleForLib.Constants(i32, %Constants)
declare float @dx.op.rayTMin.f32(i32)
declare i32 @dx.op.threadId.i32(i32, i32)
declare %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32, i32)
declare void @dx.op.outputComplete(i32, %dx.types.NodeRecordHandle)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.typeAnnotations = !{!4}
!dx.entryPoints = !{!10, !11, !12, !13, !14, !15, !16, !17}

!0 = !{i32 1, i32 8}
!1 = !{!"lib", i32 6, i32 8}
!2 = !{null, null, !{!3}, null}
!3 = !{i32 0, %Constants* @constants, !"constants", i32 0, i32 0, i32 1, i32 8, null}
!4 = !{i32 0, %Constants undef, !{i32 8, !{i32 3, i32 0, i32 7, i32 9}, !{i32 3, i32 4, i32 7, i32 9}}}
!10 = !{null, !"", null, !2, null}
!11 = !{void ()* @geometry, !"geometry", !{!{!20}, null, null}, null, !{i32 8, i32 2, i32 1, !{i32 3, i32 4, i32 1, i32 5, i32 1}}}
!12 = !{void ()* @hull, !"hull", !{null, null, !{!21}}, null, !{i32 8, i32 3, i32 3, !{void ()* @patch, i32 2, i32 2, i32 1, i32 1, i32 2, float 64.0}}}
!13 = !{void ()* @domain, !"domain", null, null, !{i32 8, i32 4, i32 2, !{i32 3, i32 4}}}
!14 = !{void ()* @mesh, !"mesh", null, null, !{i32 8, i32 13, i32 9, !{!30, i32 3, i32 1, i32 2, i32 8}}}
!15 = !{void ()* @amplification, !"amplification", null, null, !{i32 8, i32 14, i32 10, !{!30, i32 8}}}
!16 = !{void (%Payload*)* @miss, !"miss", null, null, !{i32 8, i32 11, i32 6, i32 8}}
!17 = !{void ()* @node, !"node", null, null, !{i32 8, i32 15, i32 13, i32 1, i32 15, !{!"node", i32 0}, i32 18, !30, i32 20, !{!{i32 1, i32 97, i32 2, !{i32 0, i32 4}}}, i32 4, !30}}
!20 = !{i32 0, !"WEIGHT", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 1, i32 0, i8 0, null}
!21 = !{i32 0, !"SV_TessFactor", i8 9, i8 25, !{i32 0, i32 1}, i8 0, i32 2, i8 1, i32 0, i8 3, null}
!30 = !{i32 32, i32 1, i32 1}

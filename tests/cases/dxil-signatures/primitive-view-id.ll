; RUN: compile %s -S -o - | grep "x i32]"
; The view id feeds a primitive's output, and none of a vertex.

target triple = "dxil-pc-shadermodel6.5-mesh"

%struct.Payload = type { float, [2 x float] }

define void @main() #0 {
  %i = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %view = call i32 @dx.op.viewID.i32(i32 138)
  %payload = call ptr @dx.op.getMeshPayload.struct.Payload(i32 170)
  call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)
  %at = getelementptr inbounds %struct.Payload, ptr %payload, i32 0, i32 1, i32 1
  %y = load float, ptr %at
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 0, float %y, i32 %i)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 1, float 0.0, i32 %i)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 2, float 0.0, i32 %i)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 3, float 1.0, i32 %i)
  %shade = uitofp i32 %view to float
  call void @dx.op.storePrimitiveOutput.f32(i32 172, i32 0, i32 0, i8 0, float %shade, i32 0)
  call void @dx.op.storePrimitiveOutput.i32(i32 172, i32 1, i32 0, i8 0, i32 0, i32 0)
  call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2)
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) nounwind readnone
declare i32 @dx.op.viewID.i32(i32) nounwind readnone
declare byref(%struct.Payload) ptr @dx.op.getMeshPayload.struct.Payload(i32) nounwind readonly
declare void @dx.op.setMeshOutputCounts(i32, i32, i32) nounwind
declare void @dx.op.storeVertexOutput.f32(i32, i32, i32, i8, float, i32) nounwind
declare void @dx.op.storePrimitiveOutput.f32(i32, i32, i32, i8, float, i32) nounwind
declare void @dx.op.storePrimitiveOutput.i32(i32, i32, i32, i8, i32, i32) nounwind
declare void @dx.op.emitIndices(i32, i32, i32, i32, i32) nounwind

attributes #0 = { "hlsl.shader"="mesh" "hlsl.numthreads"="3,1,1" "hlsl.maxvertexcount"="3"
  "hlsl.maxprimitivecount"="1" "hlsl.outputtopology"="2" "hlsl.payloadsize"="12" }

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, null, !{!1}, !{!2, !3}}
!1 = !{i32 0, !"SV_Position", i32 9, i32 3, !{i32 0}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 0, !"SHADE", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 1, !"SV_CullPrimitive", i32 1, i32 30, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!dx.valver = !{!99}
!99 = !{i32 1, i32 8}

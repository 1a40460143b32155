; dxc: -T ms_6_5
; hlsl: struct Vertex { float4 position : SV_Position; };
; hlsl: struct Primitive { float shade : SHADE; bool cull : SV_CullPrimitive; };
; hlsl: struct Payload { float x; float y[2]; };
; hlsl: [numthreads(3, 1, 1)] [outputtopology("triangle")]
; hlsl: void main(uint i : SV_GroupIndex, uint view : SV_ViewID, in payload Payload p, out vertices Vertex v[3], out primitives Primitive f[1], out indices uint3 t[1]) {
; hlsl:   SetMeshOutputCounts(3, 1);
; hlsl:   v[i].position = float4(p.y[1], 0, 0, view);
; hlsl:   f[0].shade = 1; f[0].cull = false; t[0] = uint3(0, 1, 2);
; hlsl: }

target triple = "dxil-pc-shadermodel6.5-mesh"

%struct.Payload = type { float, [2 x float] }

define void @main() #0 {
  %i = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %view = call i32 @dx.op.viewID.i32(i32 138)
  %payload = call ptr @dx.op.getMeshPayload.struct.Payload(i32 170)
  call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)
  %at = getelementptr inbounds %struct.Payload, ptr %payload, i32 0, i32 1, i32 1
  %y = load float, ptr %at
  %w = uitofp i32 %view to float
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 0, float %y, i32 %i)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 1, float 0.0, i32 %i)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 2, float 0.0, i32 %i)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 3, float %w, i32 %i)
  call void @dx.op.storePrimitiveOutput.f32(i32 172, i32 0, i32 0, i8 0, float 1.0, i32 0)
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

; dxc: -T gs_6_0
; hlsl: struct In { float a : A; float b[2] : B; };
; hlsl: struct First { float a : A; };
; hlsl: struct Second { float b : B; uint id : SV_PrimitiveID; };
; hlsl: [maxvertexcount(2)] [instance(3)]
; hlsl: void main(triangle In v[3], uint id : SV_PrimitiveID, inout PointStream<First> first, inout PointStream<Second> second) {
; hlsl:   First f = { v[0].a }; first.Append(f);
; hlsl:   Second s = { v[1].b[id], id }; second.Append(s);
; hlsl: }

target triple = "dxil-pc-shadermodel6.0-geometry"

define void @main() #0 {
  %id = call i32 @dx.op.primitiveID.i32(i32 108)
  %a = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 0)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %a)
  call void @dx.op.emitStream(i32 97, i8 0)
  %b = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 %id, i8 0, i32 1)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %b)
  call void @dx.op.storeOutput.i32(i32 5, i32 2, i32 0, i8 0, i32 %id)
  call void @dx.op.emitStream(i32 97, i8 1)
  ret void
}

declare i32 @dx.op.primitiveID.i32(i32) nounwind readnone
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) nounwind readnone
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) nounwind
declare void @dx.op.emitStream(i32, i8) nounwind
declare void @dx.op.storeOutput.i32(i32, i32, i32, i8, i32) nounwind

attributes #0 = { "hlsl.shader"="geometry" "hlsl.inputprimitive"="3" "hlsl.maxvertexcount"="2"
  "hlsl.streammask"="3" "hlsl.outputtopology"="1" "hlsl.instance"="3" }

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1, !2, !3}, !{!4, !5, !6}}
!1 = !{i32 0, !"A", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 1, !"B", i32 9, i32 0, !{i32 0, i32 1}, i32 0, i32 2, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 2, !"SV_PrimitiveID", i32 5, i32 10, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!4 = !{i32 0, !"A", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!5 = !{i32 1, !"B", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 1}
!6 = !{i32 2, !"SV_PrimitiveID", i32 5, i32 10, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 1}
!dx.valver = !{!99}
!99 = !{i32 1, i32 8}

; dxc: -T hs_6_0
; hlsl: struct In { float a : A; float b : B; };
; hlsl: struct Out { float c : C; };
; hlsl: struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float extra : EXTRA; };
; hlsl: Patch constants(InputPatch<In, 3> i, OutputPatch<Out, 4> o) { Patch p = { 1, 1, 1, i[0].a, o[2].c }; return p; }
; hlsl: [domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")] [outputcontrolpoints(4)] [patchconstantfunc("constants")] [maxtessfactor(16)]
; hlsl: Out main(InputPatch<In, 3> i, uint id : SV_OutputControlPointID) { Out o = { i[id].b }; return o; }

target triple = "dxil-pc-shadermodel6.0-hull"

; Nothing calls it, and it is internal.
define internal void @constants() {
  %a = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 0)
  %c = call float @dx.op.loadOutputControlPoint.f32(i32 103, i32 0, i32 0, i8 0, i32 2)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 1.0)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 1, i8 0, float 1.0)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 2, i8 0, float 1.0)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 1, i32 0, i8 0, float %a)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 2, i32 0, i8 0, float %c)
  ret void
}

define void @main() #0 {
  %id = call i32 @dx.op.outputControlPointID.i32(i32 107)
  %b = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 %id)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %b)
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) nounwind readnone
declare float @dx.op.loadOutputControlPoint.f32(i32, i32, i32, i8, i32) nounwind readnone
declare void @dx.op.storePatchConstant.f32(i32, i32, i32, i8, float) nounwind
declare i32 @dx.op.outputControlPointID.i32(i32) nounwind readnone
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) nounwind

attributes #0 = { "hlsl.shader"="hull" "hlsl.patchconstantfunc"="constants" "hlsl.domain"="2"
  "hlsl.inputcontrolpoints"="3" "hlsl.outputcontrolpoints"="4" "hlsl.partitioning"="3"
  "hlsl.outputtopology"="3" "hlsl.maxtessfactor"="16" }

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1, !2}, !{!3}, !{!4, !5, !6}}
!1 = !{i32 0, !"A", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 1, !"B", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 0, !"C", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!4 = !{i32 0, !"SV_TessFactor", i32 9, i32 25, !{i32 0, i32 1, i32 2}, i32 0, i32 3, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!5 = !{i32 1, !"SV_InsideTessFactor", i32 9, i32 26, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!6 = !{i32 2, !"EXTRA", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!dx.valver = !{!99}
!99 = !{i32 1, i32 8}

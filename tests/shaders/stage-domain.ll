; dxc: -T ds_6_0
; hlsl: struct In { float c : C; };
; hlsl: struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float extra : EXTRA; };
; hlsl: [domain("tri")]
; hlsl: float4 main(Patch p, OutputPatch<In, 4> i, float3 at : SV_DomainLocation) : SV_Position { return float4(i[1].c, p.extra, at.x, 1); }

target triple = "dxil-pc-shadermodel6.0-domain"

define void @main() "hlsl.shader"="domain" "hlsl.domain"="2" "hlsl.inputcontrolpoints"="4" {
  %c = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 1)
  %extra = call float @dx.op.loadPatchConstant.f32(i32 104, i32 2, i32 0, i8 0)
  %u = call float @dx.op.domainLocation.f32(i32 105, i8 0)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %c)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %extra)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %u)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 1.0)
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) nounwind readnone
declare float @dx.op.loadPatchConstant.f32(i32, i32, i32, i8) nounwind readnone
declare float @dx.op.domainLocation.f32(i32, i8) nounwind readnone
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) nounwind

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1}, !{!2}, !{!3, !4, !5}}
!1 = !{i32 0, !"C", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 0, !"SV_Position", i32 9, i32 3, !{i32 0}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 0, !"SV_TessFactor", i32 9, i32 25, !{i32 0, i32 1, i32 2}, i32 0, i32 3, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!4 = !{i32 1, !"SV_InsideTessFactor", i32 9, i32 26, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!5 = !{i32 2, !"EXTRA", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!dx.valver = !{!99}
!99 = !{i32 1, i32 8}

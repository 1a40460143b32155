; dxc: -T ps_6_7 -denorm ftz
; hlsl: [earlydepthstencil] [WaveOpsIncludeHelperLanes]
; hlsl: float main(float2 uv : UV, bool front : SV_IsFrontFace, uint sample : SV_SampleIndex, float4 position : SV_Position, out uint coverage : SV_Coverage) : SV_Target1 {
; hlsl:   coverage = sample;
; hlsl:   return front ? EvaluateAttributeCentroid(uv.y) : position.x;
; hlsl: }

target triple = "dxil-pc-shadermodel6.7-pixel"

define void @main() #0 {
  %sample = call i32 @dx.op.sampleIndex.i32(i32 90)
  call void @dx.op.storeOutput.i32(i32 5, i32 1, i32 0, i8 0, i32 %sample)
  %face = call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 0, i8 0, i32 undef)
  %x = call float @dx.op.loadInput.f32(i32 4, i32 3, i32 0, i8 0, i32 undef)
  %front = icmp ne i32 %face, 0
  %v = call float @dx.op.evalCentroid.f32(i32 89, i32 0, i32 0, i8 1)
  %color = select i1 %front, float %v, float %x
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %color)
  ret void
}

declare i32 @dx.op.sampleIndex.i32(i32) nounwind readnone
declare void @dx.op.storeOutput.i32(i32, i32, i32, i8, i32) nounwind
declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32) nounwind readnone
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) nounwind readnone
declare float @dx.op.evalCentroid.f32(i32, i32, i32, i8) nounwind readnone
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) nounwind

attributes #0 = { "hlsl.shader"="pixel" "hlsl.earlydepthstencil" "waveops-include-helper-lanes" "fp32-denorm-mode"="ftz" }

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1, !2, !3, !4}, !{!5, !6}}
!1 = !{i32 0, !"UV", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 1, !"SV_IsFrontFace", i32 1, i32 13, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 2, !"SV_SampleIndex", i32 5, i32 12, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!4 = !{i32 3, !"SV_Position", i32 9, i32 3, !{i32 0}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!5 = !{i32 0, !"SV_Target", i32 9, i32 16, !{i32 1}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!6 = !{i32 1, !"SV_Coverage", i32 5, i32 14, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!dx.valver = !{!99}
!99 = !{i32 1, i32 8}

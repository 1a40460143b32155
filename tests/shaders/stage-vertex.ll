; dxc: -T vs_6_1 -pack-optimized
; hlsl: struct Out { float2 uv : UV; float clip : SV_ClipDistance; float4 position : SV_Position; uint id : ID; float w[2] : W; };
; hlsl: Out main(float weights[3] : WEIGHT, uint id : SV_VertexID, uint view : SV_ViewID) {
; hlsl:   float w = weights[id];
; hlsl:   Out o = { w, 0, w, 0, 0, 0, (float)view, id, 0, w };
; hlsl:   return o;
; hlsl: }

target triple = "dxil-pc-shadermodel6.1-vertex"

define void @main() "hlsl.shader"="vertex" {
  %id = call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 0, i8 0, i32 undef)
  %w = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 %id, i8 0, i32 undef)
  %view = call i32 @dx.op.viewID.i32(i32 138)
  %depth = uitofp i32 %view to float
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %w)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float 0.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %w)
  call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 0, float 0.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 1, float 0.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 2, float 0.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 3, float %depth)
  call void @dx.op.storeOutput.i32(i32 5, i32 3, i32 0, i8 0, i32 %id)
  call void @dx.op.storeOutput.f32(i32 5, i32 4, i32 0, i8 0, float 0.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 4, i32 1, i8 0, float %w)
  ret void
}

declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32) nounwind readnone
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) nounwind readnone
declare i32 @dx.op.viewID.i32(i32) nounwind readnone
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) nounwind
declare void @dx.op.storeOutput.i32(i32, i32, i32, i8, i32) nounwind

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1, !2}, !{!3, !4, !5, !6, !7}}
!1 = !{i32 0, !"WEIGHT", i32 9, i32 0, !{i32 0, i32 1, i32 2}, i32 0, i32 3, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 1, !"SV_VertexID", i32 5, i32 1, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 0, !"UV", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!4 = !{i32 1, !"SV_ClipDistance", i32 9, i32 6, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!5 = !{i32 2, !"SV_Position", i32 9, i32 3, !{i32 0}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!6 = !{i32 3, !"ID", i32 5, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!7 = !{i32 4, !"W", i32 9, i32 0, !{i32 0, i32 1}, i32 0, i32 2, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!llvm.module.flags = !{!90}
!90 = !{i32 1, !"dx.packoptimized", i32 1}
!dx.valver = !{!99}
!99 = !{i32 1, i32 8}

; RUN: not compile %s -o -
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 1.0)
  ret void
}

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) nounwind

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, null, !{!1}}
!1 = !{i32 0, !"SV_Target", i32 9, i32 16, !{i32 0, i32 1}, i32 0, i32 2, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}

; The element has one column.
; RUN: not opt --passes dxil-signatures %s
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
  %a = call float @llvm.dx.load.input.f32(i32 0, i32 0, i8 1, i32 poison)
  ret void
}

declare float @llvm.dx.load.input.f32(i32, i32, i8, i32)

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1}, null}
!1 = !{i32 0, !"A", i32 9, i32 0, !{i32 0}, i32 2, i32 1, i8 1, i32 0, i8 0, i8 0, i8 0, i32 0}

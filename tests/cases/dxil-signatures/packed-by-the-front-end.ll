; Places that the metadata gives are kept.
; RUN: opt --passes dxil-signatures,dxil-translate-metadata %s
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
  ret void
}

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1}, null}
!1 = !{i32 0, !"A", i32 9, i32 0, !{i32 0}, i32 2, i32 1, i8 1, i32 1, i8 2, i8 0, i8 0, i32 0}

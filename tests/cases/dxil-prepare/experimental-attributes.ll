; Validator version 0.0 means that no validator will look, so "exp-" attributes stay.
; RUN: opt --passes dxil-prepare %s
target triple = "dxil-pc-shadermodel6.3-library"

define void @f() nounwind "exp-feature"="on" "other" {
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 0, i32 0}

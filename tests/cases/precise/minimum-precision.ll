; The validator refuses a precise operation on minimum precision.
; RUN: compile %s -o - | disassemble - | grep "call half"
target triple = "dxil-pc-shadermodel6.3-library"

define float @f(float %x) {
  %narrow = fptrunc float %x to half
  %root = call half @llvm.sqrt(half %narrow)
  %wide = fpext half %root to float
  ret float %wide
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativelowprec", i32 0}

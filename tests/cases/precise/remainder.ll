; A driver's `frem` is wrong for large quotients and an infinite divisor, so a strict one becomes two loops.
; RUN: compile %s -o - | disassemble - | grep define frem phi
target triple = "dxil-pc-shadermodel6.3-library"

define float @strict(float %x, float %y) {
  %rest = frem float %x, %y
  ret float %rest
}

define float @fast(float %x, float %y) {
  %rest = frem fast float %x, %y
  ret float %rest
}

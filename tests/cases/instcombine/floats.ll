; A signed zero or a NaN is given up only where the flags allow it.
; RUN: opt --passes instcombine,dce %s
target triple = "dxil-pc-shadermodel6.2-compute"

define float @plus.zero.stays(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}

define float @times.zero.stays(float %x) {
  %r = fmul nsz float %x, 0.0
  ret float %r
}

define float @x(float %x) {
  %a = fadd float %x, -0.0
  %b = fadd nsz float 0.0, %a
  %r = fmul float %b, 1.0
  ret float %r
}

define float @zero(float %x) {
  %r = fmul nnan nsz float %x, 0.0
  ret float %r
}

define float @negations(float %x, float %y) {
  %a = fneg float %x
  %b = fmul float %a, 2.0
  %r = fadd float %a, %b
  ret float %r
}

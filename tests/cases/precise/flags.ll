; Only all that LLVM 3.7's `fast` grants becomes `fast`, in the text and in the bitcode. A call with less is precise.
; RUN: compile %s --emit ll -o - | grep fadd "call float"
; RUN: compile %s -o - | disassemble - | grep fadd "call float"
target triple = "dxil-pc-shadermodel6.3-library"

define float @f(float %x) {
  %a = fadd reassoc nnan ninf nsz arcp afn float %x, 1.0
  %b = fadd reassoc nsz float %a, 2.0
  %c = fadd contract float %b, 3.0
  %d = fadd fast float %c, 4.0, !dx.precise !0
  %e = call reassoc nnan ninf nsz arcp afn float @llvm.sin(float %d)
  %f = call afn float @llvm.sin(float %e)
  %g = call fast float @llvm.sin(float %f), !dx.precise !0
  %h = call fast float @llvm.sin(float %g), !dx.precise !1
  ret float %h
}

!0 = !{i32 1}
!1 = !{i32 0}

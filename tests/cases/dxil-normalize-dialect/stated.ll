; The same code means one thing from clang 21 and another from anyone else. Turning the count twice changes nothing.
; RUN: opt -p dxil-normalize-dialect,dxil-first-bit-high %s | grep select nativelowprec firstbituhigh(
; RUN: opt -p dxil-normalize-dialect,dxil-first-bit-high %s --dialect clang22 | grep select nativelowprec firstbituhigh(
; RUN: opt -p dxil-normalize-dialect,dxil-first-bit-high %s --dialect clang21 | opt -p dxil-first-bit-high - | grep select nativelowprec

target triple = "dxil-pc-shadermodel6.6-library"

define half @f(i32 %x) {
  %bit = call i32 @llvm.dx.firstbituhigh(i32 %x)
  %half = uitofp i32 %bit to half
  ret half %half
}

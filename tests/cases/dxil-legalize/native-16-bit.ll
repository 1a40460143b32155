; With native 16-bit types an i16 stays.
; RUN: opt --passes dxil-legalize %s
target triple = "dxil-pc-shadermodel6.2-compute"

define i16 @f(i16 %x) {
  %a = trunc i16 %x to i8
  %b = sext i8 %a to i16
  %r = udiv i16 %b, %x
  ret i16 %r
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativelowprec", i32 1}

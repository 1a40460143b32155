; A constant expression that cannot be folded.
; RUN: not opt --passes dxil-legalize %s
target triple = "dxil-pc-shadermodel6.2-compute"

@g = internal global i32 0

define i32 @f(i32 %x) {
  %r = add i32 %x, ptrtoint (ptr @g to i32)
  ret i32 %r
}

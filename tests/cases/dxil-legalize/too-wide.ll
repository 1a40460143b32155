; The high half of a 128-bit product.
; RUN: not opt --passes dxil-legalize %s
target triple = "dxil-pc-shadermodel6.2-compute"

define i64 @f(i64 %x) {
  %a = zext i64 %x to i128
  %b = mul i128 %a, %a
  %c = lshr i128 %b, 64
  %r = trunc i128 %c to i64
  ret i64 %r
}

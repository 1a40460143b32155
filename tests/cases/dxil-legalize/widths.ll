; Upper bits are cleared or filled only where they would be seen.
; RUN: opt --passes dxil-legalize %s
target triple = "dxil-pc-shadermodel6.2-compute"

define i32 @bytes(i32 %x, i32 %y) {
  %a = trunc i32 %x to i8
  %b = trunc i32 %y to i8
  %sum = add nuw i8 %a, %b
  %shifted = lshr i8 %sum, 1
  %quotient = sdiv i8 %shifted, -3
  %r = sext i8 %quotient to i32
  ret i32 %r
}

define i1 @past.32.bits(i32 %x) {
  %a = zext i32 %x to i33
  %b = mul i33 %a, %a
  %r = icmp ugt i33 %b, -2
  ret i1 %r
}

define i1 @one.bit(i1 %a, i1 %b) {
  %sum = add i1 %a, %b
  %product = mul i1 %sum, %b
  %r = icmp slt i1 %product, %a
  ret i1 %r
}

define i16 @not.native(i16 %x) {
  %r = udiv i16 %x, -1
  ret i16 %r
}

; The limbs that are known or unused leave nothing behind.
; RUN: opt --passes dxil-split-wide-integers,instcombine,dce %s
target triple = "dxil-pc-shadermodel6.3-library"

define i32 @carry(i32 %x, i32 %y) {
  %wide.x = zext i32 %x to i96
  %wide.y = zext i32 %y to i96
  %sum = add i96 %wide.x, %wide.y
  %high = lshr i96 %sum, 32
  %carry = trunc i96 %high to i32
  ret i32 %carry
}

; Identities, constants that join, and bits that were packed and are taken out again.
; RUN: opt --passes instcombine,dce %s
target triple = "dxil-pc-shadermodel6.2-compute"

define i32 @x.plus.two(i32 %x) {
  %a = add nuw i32 3, %x
  %b = sub i32 %a, 1
  %r = mul i32 %b, 1
  ret i32 %r
}

define i32 @powers.of.two(i32 %x) {
  %a = mul nsw i32 %x, 8
  %b = udiv i32 %a, 2
  %r = urem i32 %b, 16
  ret i32 %r
}

define i32 @signed.division.stays(i32 %x) {
  %r = sdiv i32 %x, 2
  ret i32 %r
}

define i32 @remainder(i32 %x, i32 %y) {
  %q = sdiv i32 %x, %y
  %p = mul i32 %q, %y
  %r = sub i32 %x, %p
  ret i32 %r
}

define i32 @high.minus.low(i32 %low, i32 %high) {
  %a = zext i32 %low to i64
  %b = zext i32 %high to i64
  %c = shl i64 %b, 32
  %both = or i64 %a, %c
  %d = lshr i64 %both, 32
  %e = trunc i64 %d to i32
  %f = trunc i64 %both to i32
  %r = sub i32 %e, %f
  ret i32 %r
}

define i64 @halved.product(i64 %x, i64 %y) {
  %a = zext i64 %x to i65
  %b = zext i64 %y to i65
  %c = mul i65 %a, %b
  %d = lshr i65 %c, 1
  %r = trunc i65 %d to i64
  ret i64 %r
}

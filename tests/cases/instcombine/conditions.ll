; Booleans that went through memory, complements, and comparisons that need no extension.
; RUN: opt --passes instcombine,dce %s
target triple = "dxil-pc-shadermodel6.2-compute"

define i1 @x.at.least.y(i32 %x, i32 %y) {
  %c = icmp slt i32 %x, %y
  %wide = zext i1 %c to i32
  %r = icmp eq i32 %wide, 0
  ret i1 %r
}

define i1 @unordered.or.at.least(float %x, float %y) {
  %c = fcmp olt float %x, %y
  %r = xor i1 %c, true
  ret i1 %r
}

define i1 @unsigned.in.32.bits(i32 %x) {
  %a = zext i32 %x to i64
  %r = icmp sgt i64 9, %a
  ret i1 %r
}

define i1 @always(i32 %x) {
  %a = and i32 %x, 7
  %r = icmp slt i32 %a, 8
  ret i1 %r
}

define i32 @y.or.x(i1 %c, i32 %x, i32 %y) {
  %not = xor i1 %c, true
  %a = select i1 %c, i32 %y, i32 5
  %r = select i1 %not, i32 %x, i32 %a
  ret i32 %r
}

; Each float rule needs the flags on all that it takes apart.
; RUN: opt --passes aggressive-instcombine,dce %s
define float @fast(float %x, float %y) {
  %a = fdiv fast float %x, 4.0
  %b = fmul fast float %a, 12.0
  %c = fadd fast float %b, %y
  %d = fsub fast float %c, %y
  ret float %d
}

define float @precise(float %x, float %y) {
  %a = fdiv float %x, 3.0
  %b = fadd float %a, %y
  %c = fsub fast float %b, %y
  ret float %c
}

define float @nan(float %x) {
  %nan = fdiv fast float 0.0, 0.0
  %a = fmul fast float %x, %nan
  ret float %a
}

define i32 @offsets(i32 %x, i32 %y) {
  %a = add i32 %x, 3
  %b = mul i32 %a, 5
  %c = add i32 %b, %y
  %d = add i32 %c, 1
  ret i32 %d
}

define i1 @booleans(i1 %a, i1 %b) {
  %x = zext i1 %a to i32
  %y = zext i1 %b to i32
  %both = and i32 %x, %y
  %c = icmp ne i32 %both, 0
  ret i1 %c
}

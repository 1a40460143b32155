; No `freeze`, `fneg`, undefined operand or division by 0 is left. A call keeps its arguments.
; RUN: opt --passes dxil-legalize %s
target triple = "dxil-pc-shadermodel6.2-compute"

define float @f(i32 %x, i1 %c) {
  %any = freeze i32 poison
  %quotient = udiv i32 %x, %any
  %sum = add nsw i32 %quotient, %x
  %picked = select i1 %c, i32 %sum, i32 undef
  %real = call float @g(i32 %picked, i8 1, i32 undef)
  %r = fneg nnan float %real
  ret float %r
}

declare float @g(i32, i8, i32)

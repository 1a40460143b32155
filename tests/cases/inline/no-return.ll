; A callee that never returns, and an exported one, which stays.
; RUN: opt --passes inline,globaldce %s
target triple = "dxil-pc-shadermodel6.2-compute"

define i32 @never() {
  unreachable
}

define i32 @exported() {
  %x = call i32 @never()
  ret i32 %x
}

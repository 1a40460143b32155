; Recursion is refused at the call that closes the cycle.
; RUN: not opt --passes inline %s
target triple = "dxil-pc-shadermodel6.2-compute"

define internal void @even() {
  call void @odd()
  ret void
}

define internal void @odd() {
  call void @even()
  ret void
}

define void @exported() {
  call void @even()
  ret void
}

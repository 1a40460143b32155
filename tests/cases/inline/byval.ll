; A `byval` argument is copied and an `sret` one is not. Alias scopes do not outlive their call.
; RUN: opt --passes inline,globaldce %s
target triple = "dxil-pc-shadermodel6.2-compute"

define internal void @spoil(ptr sret(i32) %result, ptr byval([2 x i32]) %pair) {
  %old = load i32, ptr %pair, !alias.scope !0
  store i32 0, ptr %pair
  store i32 %old, ptr %result, !noalias !0
  ret void
}

define void @exported(ptr %result, ptr %pair) {
  call void @spoil(ptr sret(i32) %result, ptr byval([2 x i32]) %pair)
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}

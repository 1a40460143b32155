; An alloca needs a constant length.
; RUN: not opt --passes dxil-flatten-arrays %s

define void @f(i32 %n) {
  %a = alloca i32, i32 %n
  ret void
}

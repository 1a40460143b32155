; A choice between two arguments has no DXIL form.
; RUN: not opt --passes dxil-typed-pointers %s

define void @f(i1 %c, ptr %a, ptr %b) {
  %p = select i1 %c, ptr %a, ptr %b
  store i32 0, ptr %p
  ret void
}

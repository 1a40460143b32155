; A value past the limit is refused.
; RUN: not opt --passes scalarizer %s

define void @f(ptr %p) {
  store [4000000000 x [4000000000 x i32]] zeroinitializer, ptr %p
  ret void
}

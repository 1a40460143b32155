; A variable past the limit is refused.
; RUN: not opt --passes dxil-flatten-arrays %s

@huge = internal global [4000000000 x i32] zeroinitializer

define i32 @f() {
  %r = load i32, ptr @huge
  ret i32 %r
}

; A local of constants becomes a table, and one that is never read goes.
; RUN: opt --passes dxil-flatten-arrays %s

define float @f(i32 %i) {
  %weights = alloca [2 x float]
  %unread = alloca [9 x i32]
  store float 0.25, ptr %weights
  %second = getelementptr float, ptr %weights, i32 1
  store float 0.75, ptr %second
  store i32 %i, ptr %unread
  %at = getelementptr float, ptr %weights, i32 %i
  %r = load float, ptr %at
  ret float %r
}

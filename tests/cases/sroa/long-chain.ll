; A long chain of GEPs starts again from its base.
; RUN: opt --passes sroa,dce %s

define float @f(ptr %p0, i32 %i) {
  %p1 = getelementptr float, ptr %p0, i32 1
  %p2 = getelementptr float, ptr %p1, i32 1
  %p3 = getelementptr float, ptr %p2, i32 1
  %p4 = getelementptr float, ptr %p3, i32 %i
  %p5 = getelementptr float, ptr %p4, i32 1
  %p6 = getelementptr float, ptr %p5, i32 1
  %p7 = getelementptr float, ptr %p6, i32 1
  %p8 = getelementptr float, ptr %p7, i32 1
  %p9 = getelementptr float, ptr %p8, i32 1
  %p10 = getelementptr float, ptr %p9, i32 1
  %p11 = getelementptr float, ptr %p10, i32 1
  %p12 = getelementptr float, ptr %p11, i32 1
  %p13 = getelementptr float, ptr %p12, i32 1
  %p14 = getelementptr float, ptr %p13, i32 1
  %r = load float, ptr %p14
  ret float %r
}

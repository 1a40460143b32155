; RUN: opt --passes loop-simplify %s
target triple = "dxil-pc-shadermodel6.0-library"

; Two ways in, two back edges with a hint, and an exit that the entry also leads to.
define i32 @several_edges(i32 %n, i1 %c) {
entry:
  switch i32 %n, label %header [ i32 0, label %end  i32 1, label %side ]
side:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ 5, %side ], [ %by.one, %one ], [ %by.two, %two ]
  %same = phi i32 [ 0, %entry ], [ 0, %side ], [ %n, %one ], [ %n, %two ]
  br i1 %c, label %one, label %two
one:
  %by.one = add i32 %i, 1
  br label %header, !llvm.loop !0
two:
  %by.two = add i32 %i, 2
  %more = icmp ult i32 %by.two, %n
  br i1 %more, label %header, label %end, !llvm.loop !0
end:
  %result = phi i32 [ 0, %entry ], [ %same, %two ]
  ret i32 %result
}

; One block is the latch of two loops. The hint stays with the inner one.
define void @shared_latch(i1 %c, i1 %d) {
entry:
  br label %outer
outer:
  br i1 %c, label %inner, label %end
inner:
  br i1 %d, label %inner, label %outer, !llvm.loop !2
end:
  ret void
}

define void @already_simple(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
!2 = distinct !{!2, !1}

; RUN: not opt --passes dxil-prepare %s
define void @f(i1 %c) {
entry:
  br label %a
a:
  br i1 %c, label %a, label %b, !llvm.loop !0
b:
  br i1 %c, label %b, label %done, !llvm.loop !1
done:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.full"}, !{!"llvm.loop.unroll.disable"}}
!1 = distinct !{!1, !2, !3, !4, !5}
!2 = !{!"llvm.loop.unroll.count"}
!3 = !{!"llvm.loop.unroll.count", !"four"}
!4 = !{!"llvm.loop.unroll.disable", i1 true}
!5 = !{!"llvm.loop.unroll.full", i32 1}

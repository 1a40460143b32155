; RUN: opt --passes dxil-prepare %s
define void @f(i1 %c) {
entry:
  br label %count
count:
  br i1 %c, label %count, label %disable, !llvm.loop !0
disable:
  br i1 %c, label %disable, label %second_latch, !llvm.loop !1
second_latch:
  br i1 %c, label %disable, label %chain_to_full, !llvm.loop !1
chain_to_full:
  br i1 %c, label %chain_to_full, label %no_hint_left, !llvm.loop !2
no_hint_left:
  br i1 %c, label %no_hint_left, label %no_loop_node, !llvm.loop !4
no_loop_node:
  br i1 %c, label %no_loop_node, label %endless_chain, !llvm.loop !10
endless_chain:
  br i1 %c, label %endless_chain, label %done, !llvm.loop !5
done:
  ret void
}

!0 = distinct !{!0, !10, !11}
!1 = distinct !{!1, !12, !10, !15}
!2 = distinct !{!2, !3}
!3 = distinct !{!3, !13}
!4 = distinct !{!4, !10, !14}
!5 = distinct !{!5, !6}
!6 = distinct !{!6, !5}
!10 = !{!"llvm.loop.mustprogress"}
!11 = !{!"llvm.loop.unroll.count", i32 4}
!12 = !{!"llvm.loop.unroll.disable"}
!13 = !{!"llvm.loop.unroll.full"}
!14 = !{!"llvm.loop.unroll.enable"}
!15 = !{!"llvm.loop.vectorize.width", i32 1}

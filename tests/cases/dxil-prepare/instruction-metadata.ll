; RUN: opt --passes dxil-prepare %s
define i32 @f(ptr %p, i1 %c) !prof !6 {
  %q = getelementptr i32, ptr %p, i32 1, !dx.nonuniform !0
  %v = load i32, ptr %q, align 4, !range !1, !noundef !2, !invariant.load !2, !alias.scope !3, !noalias !3, !dx.precise !0, !mine !0
  br i1 %c, label %done, label %done, !prof !7, !dx.controlflow.hints !8, !unpredictable !2

done:
  ret i32 %v
}

!0 = !{i32 1}
!1 = !{i32 0, i32 8}
!2 = !{}
!3 = !{!4}
!4 = distinct !{!4, !5, !"scope"}
!5 = distinct !{!5, !"domain"}
!6 = !{!"function_entry_count", i64 1}
!7 = !{!"branch_weights", i32 9, i32 1}
!8 = distinct !{!8, !"dx.controlflow.hints", i32 1}

; A scalar tag stays. A field's tag becomes that of its type. The new format, a cycle and tbaa.struct go.
; RUN: opt --passes dxil-prepare %s
define void @f(ptr %p) {
  %scalar = load i32, ptr %p, align 4, !tbaa !3
  %field = load i32, ptr %p, align 4, !tbaa !5
  %constant = load i32, ptr %p, align 4, !tbaa !6
  %new_format = load i32, ptr %p, align 4, !tbaa !8, !tbaa.struct !{i64 0, i64 4, !3}
  %type_as_tag = load i32, ptr %p, align 4, !tbaa !2
  %cycle = load i32, ptr %p, align 4, !tbaa !9
  ret void
}

!0 = !{!"Simple C++ TBAA"}
!1 = !{!"omnipotent char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!2, !2, i64 0}
!4 = !{!"Pair", !2, i64 0, !2, i64 4}
!5 = !{!4, !2, i64 4}
!6 = !{!2, !2, i64 0, i64 1}
!7 = !{!0, i64 4, !"int"}
!8 = !{!7, !7, i64 0, i64 4}
!9 = distinct !{!9, !9, i64 0}

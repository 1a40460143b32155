; Max (7) and Min (8) become Warning (2).
; RUN: opt --passes dxil-prepare %s
!llvm.module.flags = !{!0, !1, !2, !3}
!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 8, !"PIC Level", i32 1}
!3 = !{i32 6, !"list", !{}}

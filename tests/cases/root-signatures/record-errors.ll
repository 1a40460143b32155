; RUN: not opt --passes dxil-root-signature-analysis %s
target triple = "dxil-pc-shadermodel6.0-compute"

@data = global i32 0

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!1, !2, !3, !4, !5, !6, !7, !8, !9}
!0 = !{}
!1 = !{ptr @main}
!2 = !{null, !0, i32 2}
!3 = !{!"main", !0, i32 2}
!4 = !{ptr @data, !0, i32 2}
!5 = !{ptr @main, null, i32 2}
!6 = !{ptr @main, i32 0, i32 2}
!7 = !{ptr @main, !0, !"1.1"}
!8 = !{ptr @main, !0, i32 4}
!9 = !{ptr @main, !0, i32 2}

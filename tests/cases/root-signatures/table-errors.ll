; RUN: not opt --passes dxil-root-signature-analysis %s
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !1, i32 2}
!1 = !{!2, !5}
!2 = !{!"DescriptorTable", i32 0, !3, !4}
!3 = !{!"Sampler", i32 1, i32 0, i32 0, i32 -1, i32 0}
!4 = !{!"CBV", i32 1, i32 0, i32 0, i32 -1, i32 0}
!5 = !{!"DescriptorTable", i32 0, !6, !7, !8, !9}
!6 = !{!"SRV", i32 3, i32 -2, i32 0, i32 0, i32 0}
!7 = !{!"SRV", i32 3, i32 0, i32 1, i32 -2, i32 0}
!8 = !{!"UAV", i32 -1, i32 0, i32 0, i32 0, i32 0}
!9 = !{!"UAV", i32 1, i32 0, i32 1, i32 -1, i32 0}

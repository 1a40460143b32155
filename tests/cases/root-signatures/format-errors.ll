; RUN: not opt --passes dxil-root-signature-analysis %s
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !1, i32 2}
!1 = !{!2, !3, !4, !5, !6, !7, !8, !9}
!2 = !{i32 1}
!3 = !{!"RootSampler", i32 0}
!4 = !{!"RootFlags"}
!5 = !{!"RootConstants", i32 0, i32 0, i32 0}
!6 = !{!"RootCBV", i32 0, i32 0, i32 0}
!7 = !{!"DescriptorTable"}
!8 = !{!"StaticSampler", i32 0}
!9 = !{!"DescriptorTable", i32 0, null, i32 3, !10, !11, !12}
!10 = !{i32 0}
!11 = !{!"Texture", i32 1, i32 0, i32 0, i32 -1, i32 0}
!12 = !{!"SRV", i32 1}

; RUN: not opt --passes dxil-root-signature-analysis %s
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !1, i32 2}
!1 = !{!2, !3, !4, !5, !6, !9, !11}
!2 = !{!"RootFlags", i32 4096}
!3 = !{!"RootConstants", i32 8, i32 0, i32 -16, i32 1}
!4 = !{!"RootCBV", i32 0, i32 -1, i32 0, i32 1}
!5 = !{!"RootUAV", i32 0, i32 0, i32 0, i32 6}
!6 = !{!"DescriptorTable", i32 0, !7, !8}
!7 = !{!"SRV", i32 0, i32 0, i32 0, i32 -1, i32 9}
!8 = !{!"UAV", i32 1, i32 0, i32 0, i32 -1, i32 65537}
!9 = !{!"DescriptorTable", i32 0, !10}
!10 = !{!"Sampler", i32 1, i32 0, i32 0, i32 -1, i32 2}
!11 = !{!"StaticSampler", i32 2, i32 0, i32 6, i32 7, float 16.0, i32 17, i32 0, i32 5, float 0x7FF8000000000000, float 0x7FF8000000000000, i32 1, i32 0, i32 0, i32 1}

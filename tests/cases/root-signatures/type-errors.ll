; RUN: not opt --passes dxil-root-signature-analysis %s
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !1, i32 2}
!1 = !{!2, !3, !4, !5, !7}
!2 = !{!"RootFlags", float 1.0}
!3 = !{!"RootConstants", null, !"b0", !{}, i64 4294967296}
!4 = !{!"RootSRV", i32 0, i32 0, i32 0, null}
!5 = !{!"DescriptorTable", i32 0, !6}
!6 = !{!"SRV", null, null, i32 0, null, null}
!7 = !{!"StaticSampler", null, null, null, null, i32 0, null, null, null, i32 0, i32 0, i32 0, i32 0, i32 0, null}

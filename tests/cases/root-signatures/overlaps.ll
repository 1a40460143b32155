; As in the validator, other stages count too, and an unbounded range reaches to the end.
; RUN: not opt --passes dxil-post-optimization-validation %s
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !1, i32 2}
!1 = !{!2, !3, !4, !6, !7}
!2 = !{!"RootConstants", i32 0, i32 0, i32 0, i32 1}
!3 = !{!"RootCBV", i32 5, i32 0, i32 0, i32 0}
!4 = !{!"DescriptorTable", i32 1, !5}
!5 = !{!"SRV", i32 -1, i32 2, i32 0, i32 -1, i32 0}
!6 = !{!"RootSRV", i32 1, i32 90, i32 0, i32 0}
!7 = !{!"RootSRV", i32 5, i32 90, i32 0, i32 0}

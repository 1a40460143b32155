; 62 constants and a root descriptor make 64. The table is one too many.
; RUN: compile %s -o - | validate -
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !1, i32 2}
!1 = !{!2, !3, !4}
!2 = !{!"RootConstants", i32 0, i32 0, i32 0, i32 62}
!3 = !{!"RootUAV", i32 0, i32 0, i32 0, i32 0}
!4 = !{!"DescriptorTable", i32 0, !5}
!5 = !{!"SRV", i32 1, i32 0, i32 0, i32 -1, i32 0}

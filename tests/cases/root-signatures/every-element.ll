; The later RootFlags wins. A static sampler has LLVM 21's 14 operands, or 15.
; RUN: opt --passes print<dxil-root-signature> %s --disable-output
; RUN: compile %s -o - | inspect - | grep "Root signature" RootFlags CBV StaticSampler
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !1, i32 2}
!1 = !{!2, !3, !4, !5, !6, !7, !11, !13, !14, !15}
!2 = !{!"RootFlags", i32 2}
!3 = !{!"RootConstants", i32 0, i32 1, i32 2, i32 3}
!4 = !{!"RootCBV", i32 1, i32 4, i32 5, i32 8}
!5 = !{!"RootSRV", i32 5, i32 6, i32 7, i32 4}
!6 = !{!"RootUAV", i32 7, i32 8, i32 9, i32 2}
!7 = !{!"DescriptorTable", i32 0, !8, !9, !10}
!8 = !{!"SRV", i32 2, i32 1, i32 0, i32 -1, i32 4}
!9 = !{!"CBV", i32 1, i32 0, i32 0, i32 7, i32 65536}
!10 = !{!"UAV", i32 -1, i32 3, i32 1, i32 -1, i32 3}
!11 = !{!"DescriptorTable", i32 6, !12}
!12 = !{!"Sampler", i32 4, i32 8, i32 0, i32 -1, i32 1}
!13 = !{!"StaticSampler", i32 21, i32 3, i32 2, i32 4, float -1.5, i32 8, i32 2, i32 1, float 0.5, float 12.0, i32 2, i32 1, i32 0}
!14 = !{!"StaticSampler", i32 213, i32 1, i32 1, i32 5, float 0.0, i32 16, i32 4, i32 2, float 0.0, float 0x47EFFFFFE0000000, i32 3, i32 0, i32 5, i32 0}
!15 = !{!"RootFlags", i32 1025}

; RUN: not opt --passes dxil-root-signature-analysis %s
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !1, i32 3}
!1 = !{!2}
!2 = !{!"StaticSampler", i32 0, i32 1, i32 1, i32 1, float 0.0, i32 1, i32 4, i32 0, float 0.0, float 0.0, i32 0, i32 0, i32 0, i32 4}

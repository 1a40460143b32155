; RUN: opt --passes print<dxil-root-signature> %s --disable-output
; RUN: not compile %s -o -
; RUN: compile %s --no-validate -o - | not sign - -o -
; RUN: compile %s --no-validate -o - | inspect - | grep "Root signature" RootFlags CBV StaticSampler
; RUN: not compile %s -o - --root-signature-version 1.1
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!1}, i32 3}
!1 = !{!"StaticSampler", i32 0, i32 3, i32 3, i32 3, float 0.0, i32 1, i32 4, i32 3, float 0.0, float 0.0, i32 0, i32 0, i32 0, i32 3}

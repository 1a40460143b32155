; Nothing is lost in 1.1, which the validator knows, so that is written. Asking for 1.2 is an error.
; RUN: compile %s -o - | inspect - | grep "Root signature" RootFlags CBV StaticSampler
; RUN: not compile %s -o - --root-signature-version 1.2
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!{!"RootCBV", i32 0, i32 0, i32 0, i32 8}}, i32 3}

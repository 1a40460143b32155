; RUN: opt --passes dxil-translate-metadata %s
; RUN: opt --passes dxil-translate-metadata %s --validator-version 1.5
target triple = "dxil-pc-shadermodel6.2-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}

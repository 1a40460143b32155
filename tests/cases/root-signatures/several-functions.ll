; They print in the module's order. A record without a version is 1.1. A library's container holds none.
; RUN: opt --passes print<dxil-root-signature> %s --disable-output
; RUN: compile %s -o - | validate -
target triple = "dxil-pc-shadermodel6.3-library"

define void @one() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

define void @two() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0, !1}
!0 = !{ptr @two, !{!{!"RootFlags", i32 2}}}
!1 = !{ptr @one, !{!{!"RootCBV", i32 0, i32 0, i32 0, i32 2}, !{!"DescriptorTable", i32 0, !{!"SRV", i32 1, i32 0, i32 0, i32 -1, i32 3}}}, i32 1}

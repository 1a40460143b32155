; A resource without a register goes after the others. The cbuffer takes three rows, less 12 bytes.
; RUN: opt --passes dxil-translate-metadata %s
; RUN: compile %s -o - | inspect - | grep SRV UAV CBV
target triple = "dxil-pc-shadermodel6.0-compute"

%"class.hlsl::RWBuffer" = type { ptr }

@Floats = global %"class.hlsl::RWBuffer" zeroinitializer
@Unbound = global %"class.hlsl::RWBuffer" zeroinitializer
@Four = global [4 x %"class.hlsl::RWBuffer"] zeroinitializer
@Bytes = global %"class.hlsl::RWBuffer" zeroinitializer
@Constants = external constant { float, [2 x float] }

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!hlsl.uavs = !{!0, !1, !2}
!hlsl.srvs = !{!3}
!hlsl.cbufs = !{!4}
!0 = !{ptr @Floats, i32 10, i32 9, i1 false, i32 0, i32 0}
!1 = !{ptr @Unbound, i32 12, i32 4, i1 false, i32 -1, i32 0}
!2 = !{ptr @Four, i32 10, i32 5, i1 false, i32 3, i32 0}
!3 = !{ptr @Bytes, i32 11, i32 0, i1 false, i32 2, i32 1}
!4 = !{ptr @Constants, i32 13, i32 0, i1 false, i32 2, i32 0}

; dxc: -T cs_6_6
; hlsl: [numthreads(8, 4, 2)] [WaveSize(32)] [RootSignature("RootConstants(num32BitConstants = 1, b0)")]
; hlsl: void main() {}

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,4,2" "hlsl.wavesize"="32,0,0" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!1}, i32 2}
!1 = !{!"RootConstants", i32 0, i32 0, i32 0, i32 1}
!dx.valver = !{!99}
!99 = !{i32 1, i32 8}

; RUN: not opt --passes dxil-translate-metadata %s
target triple = "dxil-pc-shadermodel6.5-compute"

define void @waves() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" "hlsl.wavesize"="32,0,0" {
  ret void
}

define void @pixels() "hlsl.shader"="pixel" {
  ret void
}

; RUN: opt --passes dxil-translate-metadata %s
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,4,2" "hlsl.wavesize"="32,0,0" {
  ret void
}

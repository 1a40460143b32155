; RUN: not opt --passes dxil-translate-metadata %s
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,8" {
  ret void
}

; RUN: not compile %s -o -
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" {
  ret void
}

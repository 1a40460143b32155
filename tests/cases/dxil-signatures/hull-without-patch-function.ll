; RUN: not compile %s -o -
target triple = "dxil-pc-shadermodel6.0-hull"

define void @main() "hlsl.shader"="hull" {
  ret void
}

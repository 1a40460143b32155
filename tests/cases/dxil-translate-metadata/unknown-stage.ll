; RUN: not opt --passes dxil-translate-metadata %s
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="kernel" {
  ret void
}

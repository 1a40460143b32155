; RUN: not opt --passes dxil-translate-metadata %s
target triple = "dxil-pc-shadermodel6.3-library"

define void @one() noinline optnone "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

define void @two() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

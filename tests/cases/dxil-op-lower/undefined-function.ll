; Only a library is linked.
; RUN: not compile %s -o -

target triple = "dxil-pc-shadermodel6.6-compute"

declare void @elsewhere()

define void @main() #0 {
  call void @elsewhere()
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

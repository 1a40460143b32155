; Only a pixel shader can discard.
; RUN: not compile %s -o -

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  call void @llvm.dx.discard(i1 true)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

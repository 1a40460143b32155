; DXIL has no such operation on doubles.
; RUN: not opt --passes dxil-intrinsic-expansion %s

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %root = call double @llvm.sqrt.f64(double 2.0)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

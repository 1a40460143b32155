; An intrinsic that an earlier pass would have taken out.
; RUN: not opt --passes dxil-op-lower %s

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %e = call float @llvm.exp.f32(float 1.0)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

; A vector is expanded lane by lane.
; RUN: opt --passes dxil-intrinsic-expansion %s

target triple = "dxil-pc-shadermodel6.6-compute"

@g = internal global <2 x float> zeroinitializer

define void @main() #0 {
  %v = load <2 x float>, ptr @g
  %e = call fast <2 x float> @llvm.exp.v2f32(<2 x float> %v)
  store <2 x float> %e, ptr @g
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

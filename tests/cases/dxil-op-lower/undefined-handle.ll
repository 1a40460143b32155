; A resource variable that was never assigned.
; RUN: not compile %s -o -

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %p = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) poison, i32 0)
  store i32 1, ptr %p
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

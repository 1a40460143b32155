; A handle that nothing binds.
; RUN: not opt --passes dxil-forward-handle-accesses %s

target triple = "dxil-pc-shadermodel6.6-compute"

@h = global target("dx.RawBuffer", i32, 1, 0) poison

define void @main() #0 {
  %h = load target("dx.RawBuffer", i32, 1, 0), ptr @h
  %p = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %h, i32 0)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

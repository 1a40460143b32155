; An unbounded array has all the registers.
; RUN: not opt --passes dxil-resource-implicit-binding %s

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %all = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 -1, i32 0, ptr null)
  %late = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding.tw_(i32 0, i32 0, i32 1, i32 0, ptr null)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

; By order id, each takes the first free registers of its class: u2 to u3, u0, u4 on, and t0.
; RUN: opt --passes dxil-resource-implicit-binding %s | grep " = call"

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %taken = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 1, i32 1, i32 0, ptr null)
  %single = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding.tw_(i32 1, i32 0, i32 1, i32 0, ptr null)
  %pair = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding.tw_(i32 0, i32 0, i32 2, i32 0, ptr null)
  %unbounded = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding.tw_(i32 2, i32 0, i32 -1, i32 0, ptr null)
  %view = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefromimplicitbinding.tr_(i32 3, i32 0, i32 1, i32 0, ptr null)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

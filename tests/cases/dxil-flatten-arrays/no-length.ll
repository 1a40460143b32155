; Groupshared memory cannot get its size at dispatch.
; RUN: not compile %s -o -

target triple = "dxil-pc-shadermodel6.6-compute"

@dynamic = external addrspace(3) global [0 x i32]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  store i32 1, ptr addrspace(3) @dynamic
  ret void
}

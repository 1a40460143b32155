; An atomic store of a vector is refused, and not made a plain store of its one new lane.
; RUN: not compile %s -o -

target triple = "dxil-pc-shadermodel6.6-compute"

@pair = addrspace(3) global <2 x i32> undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %old = load <2 x i32>, ptr addrspace(3) @pair
  %new = insertelement <2 x i32> %old, i32 5, i32 1
  store atomic <2 x i32> %new, ptr addrspace(3) @pair monotonic, align 8
  ret void
}

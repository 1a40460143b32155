; Only a number can be accessed atomically.
; RUN: not compile %s -o -

target triple = "dxil-pc-shadermodel6.6-compute"

@slot = addrspace(3) global ptr undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  store atomic ptr null, ptr addrspace(3) @slot monotonic, align 4
  ret void
}

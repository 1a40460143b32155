; An interlocked call is an atomic, and clang's `half` asks for native 16 bits.
; RUN: opt --passes dxil-normalize-dialect %s --dialect clang21

target triple = "dxil-pc-shadermodel6.6-compute"

@declared = external hidden addrspace(3) global i32
@zeroed = addrspace(3) global half 0.0

define void @main() #0 {
  %old = call i32 @llvm.dx.interlocked.or.i32.p3(ptr addrspace(3) @declared, i32 1)
  store half 1.0, ptr addrspace(3) @zeroed
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

; A zero initializer is stored, unless clang wrote it: in HLSL it means no initial value.
; RUN: compile %s -S -o - | grep "addrspace(3)" "call void @dx.op.barrier"
; RUN: compile %s --dialect clang22 -S -o - | grep "addrspace(3)" "call void @dx.op.barrier"

target triple = "dxil-pc-shadermodel6.6-compute"

@count = addrspace(3) global i32 0

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  atomicrmw add ptr addrspace(3) @count, i32 1 monotonic
  ret void
}

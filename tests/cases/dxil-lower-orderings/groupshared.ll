; Each volatile or atomic access stays, as an atomic operation, with a barrier on the side that its ordering names.
; RUN: compile %s -S -o - | grep "atomicrmw" "call void @dx.op.barrier" " load " " store "

target triple = "dxil-pc-shadermodel6.6-compute"

@flag = addrspace(3) global i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
entry:
  br label %wait
wait:
  %seen = load atomic i32, ptr addrspace(3) @flag acquire, align 4
  %is.clear = icmp eq i32 %seen, 0
  br i1 %is.clear, label %wait, label %go
go:
  store atomic i32 0, ptr addrspace(3) @flag release, align 4
  %once = load volatile i32, ptr addrspace(3) @flag
  %twice = load volatile i32, ptr addrspace(3) @flag
  store atomic i32 1, ptr addrspace(3) @flag syncscope("singlethread") release, align 4
  fence syncscope("workgroup") acq_rel
  ret void
}

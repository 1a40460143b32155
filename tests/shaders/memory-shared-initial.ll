; Groupshared variables start with their initial values: a zero, a table longer than the group, and a packed struct.

target triple = "dxil-pc-shadermodel6.6-compute"

@count = addrspace(3) global i32 0
@table = addrspace(3) global [5 x i32] [i32 100, i32 200, i32 300, i32 400, i32 500]
@packed = addrspace(3) global <{ i8, i32 }> <{ i8 30, i32 7000 }>

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %mirror = sub i32 4, %id
  %in.table = getelementptr i32, ptr addrspace(3) @table, i32 %mirror
  %entry = load i32, ptr addrspace(3) %in.table
  %in.packed = getelementptr i8, ptr addrspace(3) @packed, i32 1
  %field = atomicrmw or ptr addrspace(3) %in.packed, i32 0 monotonic
  %byte = load i8, ptr addrspace(3) @packed
  %tag = zext i8 %byte to i32
  atomicrmw add ptr addrspace(3) @count, i32 1 monotonic
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %count = load i32, ptr addrspace(3) @count
  %a = add i32 %entry, %field
  %b = add i32 %a, %tag
  %sum = add i32 %b, %count
  %to = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  store i32 %sum, ptr %to
  ret void
}

; Atomic operations of 16, 32 and 64 bits and on a float, in a packed groupshared struct, indexed at run time.

target triple = "dxil-pc-shadermodel6.6-compute"

%Sums = type <{ i32, [2 x i64], [2 x i32], float, [2 x i16] }>

@sums = external addrspace(3) global %Sums, align 1

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="6,1,1" {
  %thread = call i32 @llvm.dx.thread.id(i32 0)
  %slot = call i32 @in(i32 0)
  store %Sums zeroinitializer, ptr addrspace(3) @sums
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %wide = getelementptr %Sums, ptr addrspace(3) @sums, i32 0, i32 1, i32 %slot
  atomicrmw add ptr addrspace(3) %wide, i64 4294967295 monotonic, align 8
  %word = getelementptr %Sums, ptr addrspace(3) @sums, i32 0, i32 2, i32 %slot
  atomicrmw umax ptr addrspace(3) %word, i32 %thread monotonic, align 4
  %real = getelementptr %Sums, ptr addrspace(3) @sums, i32 0, i32 3
  atomicrmw fadd ptr addrspace(3) %real, float 0.5 monotonic, align 4
  %short = getelementptr %Sums, ptr addrspace(3) @sums, i32 0, i32 4, i32 %slot
  %exchange = cmpxchg ptr addrspace(3) %short, i16 0, i16 7 monotonic monotonic, align 2
  %is.first = extractvalue { i16, i1 } %exchange, 1
  %firsts = zext i1 %is.first to i32
  %count = getelementptr %Sums, ptr addrspace(3) @sums, i32 0, i32 2, i32 0
  atomicrmw add ptr addrspace(3) %count, i32 %firsts monotonic, align 4
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %at = getelementptr i32, ptr addrspace(3) %wide, i32 %thread
  %value = load i32, ptr addrspace(3) %at
  call void @out(i32 %thread, i32 %value)
  ret void
}

define internal i32 @in(i32 %index) {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %index)
  %value = load i32, ptr %at
  ret i32 %value
}

define internal void @out(i32 %index, i32 %value) {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %index)
  store i32 %value, ptr %at
  ret void
}

declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)
declare ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0), i32)
declare i32 @llvm.dx.thread.id(i32)
declare void @llvm.dx.group.memory.barrier.with.group.sync()

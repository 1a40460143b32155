; Four threads each write one byte of a groupshared word. The array takes all 32 kB, so it cannot be widened.

target triple = "dxil-pc-shadermodel6.0-compute"

@bytes = external addrspace(3) global [32768 x i8], align 4

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %thread = call i32 @llvm.dx.thread.id(i32 0)
  %value = call i32 @in(i32 %thread)
  %byte = trunc i32 %value to i8
  %at = getelementptr i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @bytes, i32 32764), i32 %thread
  store i8 %byte, ptr addrspace(3) %at
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %word = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @bytes, i32 8191)
  call void @out(i32 %thread, i32 %word)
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

; Copies and fills that need loops: long ones, computed lengths, and overlaps in both directions.

target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %a = alloca [300 x i32]
  %b = alloca [300 x i32]
  %byte = call i32 @in(i32 0)
  %words = call i32 @in(i32 1)
  %none = call i32 @in(i32 2)
  br label %fill

fill:
  %i = phi i32 [ 0, %entry ], [ %next, %fill ]
  %at = getelementptr i32, ptr %a, i32 %i
  store i32 %i, ptr %at
  %next = add i32 %i, 1
  %is.done = icmp eq i32 %next, 300
  br i1 %is.done, label %copy, label %fill

copy:
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %b, ptr align 4 %a, i32 1200, i1 false)
  %a.1 = getelementptr i32, ptr %a, i32 1
  %b.2 = getelementptr i32, ptr %b, i32 2
  call void @llvm.memmove.p0.p0.i32(ptr align 4 %a.1, ptr align 4 %a, i32 1196, i1 false)
  %length = shl i32 %words, 2
  call void @llvm.memmove.p0.p0.i32(ptr align 4 %b, ptr align 4 %b.2, i32 %length, i1 false)
  %narrow = trunc i32 %byte to i8
  call void @llvm.memset.p0.i32(ptr %a.1, i8 %narrow, i32 %words, i1 false)
  call void @llvm.memset.p0.i32(ptr %b, i8 0, i32 %none, i1 false)
  %a.299 = getelementptr i32, ptr %a, i32 299
  %b.3 = getelementptr i32, ptr %b, i32 3
  %b.299 = getelementptr i32, ptr %b, i32 299
  %r0 = load i32, ptr %a.1
  call void @out(i32 0, i32 %r0)
  %r1 = load i32, ptr %a.299
  call void @out(i32 1, i32 %r1)
  %r2 = load i32, ptr %b
  call void @out(i32 2, i32 %r2)
  %r3 = load i32, ptr %b.2
  call void @out(i32 3, i32 %r3)
  %r4 = load i32, ptr %b.3
  call void @out(i32 4, i32 %r4)
  %r5 = load i32, ptr %b.299
  call void @out(i32 5, i32 %r5)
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
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

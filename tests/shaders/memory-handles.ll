; Resources in a static struct, copied as bytes to a local array, and picked from it at run time.

target triple = "dxil-pc-shadermodel6.0-compute"

%Named = type { i32, target("dx.RawBuffer", i32, 1, 0) }

@named = internal global %Named { i32 2, target("dx.RawBuffer", i32, 1, 0) poison }

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %pair = alloca [2 x %Named]
  %zero = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %one = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %field = getelementptr i8, ptr @named, i32 4
  store target("dx.RawBuffer", i32, 1, 0) %zero, ptr %field
  %bits = load i64, ptr @named
  store i64 %bits, ptr %pair
  store target("dx.RawBuffer", i32, 1, 0) %one, ptr %field
  store i32 1, ptr @named
  %second = getelementptr %Named, ptr %pair, i32 1
  call void @llvm.memcpy.p0.p0.i32(ptr %second, ptr @named, i32 8, i1 false)
  %pick = call i32 @in(i32 0)
  %picked = getelementptr %Named, ptr %pair, i32 %pick
  %index = load i32, ptr %picked
  %picked.handle = getelementptr i8, ptr %picked, i32 4
  %handle = load target("dx.RawBuffer", i32, 1, 0), ptr %picked.handle
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %handle, i32 %index)
  %value = load i32, ptr %at
  call void @out(i32 0, i32 %value)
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

; Clang 21 copies a struct of one handle as an i32, which may then pass through a select.

target triple = "dxil-pc-shadermodel6.0-compute"

%Buffer = type { target("dx.RawBuffer", i32, 1, 0) }

@bound = internal global %Buffer poison
@spare = internal global %Buffer poison
@current = internal global %Buffer poison

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %zero = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %zero, ptr @bound
  %bits = load i32, ptr @bound
  store i32 %bits, ptr @spare
  %again = load i32, ptr @spare
  %pick = call i32 @in(i32 0)
  %is.first = icmp eq i32 %pick, 0
  %picked = select i1 %is.first, i32 %bits, i32 %again
  store i32 %picked, ptr @current
  %handle = load target("dx.RawBuffer", i32, 1, 0), ptr @current
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %handle, i32 %pick)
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

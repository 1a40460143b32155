; Indices far outside their arrays in code that does not run, one of them constant only after folding.

target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %local = alloca [8 x i32]
  %three = call i32 @in(i32 0)
  %at = getelementptr i32, ptr %local, i32 %three
  store i32 %three, ptr %at
  %is.huge = icmp ugt i32 %three, 100
  br i1 %is.huge, label %dead, label %end

dead:
  %outside = getelementptr i32, ptr %local, i32 -9
  store i32 1, ptr %outside
  %lanes = insertelement <2 x i32> <i32 0, i32 99>, i32 %three, i32 0
  %sums = add <2 x i32> %lanes, %lanes
  %index = extractelement <2 x i32> %sums, i32 1
  %beyond = getelementptr i32, ptr %local, i32 %index
  store i32 2, ptr %beyond
  br label %end

end:
  %at.3 = getelementptr i32, ptr %local, i32 3
  %value = load i32, ptr %at.3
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

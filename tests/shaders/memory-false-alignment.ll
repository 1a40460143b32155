; Clang 22 states the alignment of a padded vector for vectors that lie close together.

target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %rows = alloca [6 x [3 x i32]], align 16
  %one = call i32 @in(i32 0)
  %second = getelementptr i8, ptr %rows, i32 12
  %lanes = insertelement <3 x i32> <i32 4, i32 5, i32 6>, i32 %one, i32 0
  store <3 x i32> %lanes, ptr %second, align 16
  %at = getelementptr [12 x i8], ptr %rows, i32 %one
  %row = load <3 x i32>, ptr %at, align 16
  %last = extractelement <3 x i32> %row, i32 2
  call void @out(i32 0, i32 %last)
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

; Doubles each number in a buffer.
target triple = "dxil-pc-shadermodel6.0-compute"

@name = private constant [8 x i8] c"Numbers\00"

define void @main() #0 {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %id)
  %number = load i32, ptr %place
  %double = mul i32 %number, 2
  store i32 %double, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" }

; The handles of a library are made from the global, so it stays.
; RUN: compile -S %s -o - | grep external "= !{i32 0, %"
target triple = "dxil-pc-shadermodel6.3-library"

@name = private constant [4 x i8] c"Out\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 7, ptr %at
  ret void
}

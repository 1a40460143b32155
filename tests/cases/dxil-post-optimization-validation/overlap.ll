; B and C are both inside A. The last two are just past it, and in another space.
; RUN: not opt --passes dxil-post-optimization-validation %s
target triple = "dxil-pc-shadermodel6.0-compute"

@A = private constant [2 x i8] c"A\00"
@B = private constant [2 x i8] c"B\00"
@C = private constant [2 x i8] c"C\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %a = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 10, i32 0, ptr @A)
  %b = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @B)
  %c = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 9, i32 1, i32 0, ptr @C)
  %d = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 10, i32 -1, i32 0, ptr null)
  %e = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 2, i32 1, i32 0, ptr null)
  ret void
}

declare target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)

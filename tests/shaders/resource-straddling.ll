; An access may cross words where its alignment allows that, and the elements of a structured buffer.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %raw = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding.t1(i32 0, i32 1, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  %offset = load i32, ptr %first
  %odd = call ptr @llvm.dx.resource.getpointer.t1(target("dx.RawBuffer", i8, 1, 0) %raw, i32 %offset)
  %word = load i32, ptr %odd, align 1
  %lanes = insertelement <3 x i32> <i32 0, i32 7, i32 8>, i32 %word, i32 0
  store <3 x i32> %lanes, ptr %first, align 4
  ret void
}

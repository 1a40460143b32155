; A typed buffer moves whole elements, so a store of one lane keeps the rest. 64 bits go as two words.

target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %v = call target("dx.TypedBuffer", <4 x i32>, 1, 0, 1) @llvm.dx.resource.handlefrombinding.tv_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %l = call target("dx.TypedBuffer", i64, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tl_(i32 0, i32 1, i32 1, i32 0, ptr null)
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding.tr_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from.two = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %in, i32 0)
  %two = load i32, ptr %from.two
  %p = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.TypedBuffer", <4 x i32>, 1, 0, 1) %v, i32 0)
  %y = getelementptr i8, ptr %p, i32 4
  store i32 20, ptr %y
  %picked = getelementptr i32, ptr %p, i32 %two
  %z = load i32, ptr %picked
  %q = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.TypedBuffer", <4 x i32>, 1, 0, 1) %v, i32 1)
  %target = getelementptr <4 x i32>, ptr %q, i32 0, i32 %two
  store i32 %z, ptr %target
  %byte = getelementptr i8, ptr %q, i32 1
  store i8 1, ptr %byte
  %r = call ptr @llvm.dx.resource.getpointer.tl_(target("dx.TypedBuffer", i64, 1, 0, 0) %l, i32 0)
  %long = load i64, ptr %r
  %carried = add i64 %long, 1
  store i64 %carried, ptr %r
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

; A null handle reads as zero and loses what is written, as a null descriptor does.

target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) zeroinitializer, i32 3)
  store i32 5, ptr %p
  %read = load i32, ptr %p
  %sum = add i32 %read, 2
  %to.sum = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %sum, ptr %to.sum
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

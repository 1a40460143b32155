; Shader model 6.0 moves only words: bytes, 16 bits, a word that is not aligned, 64 bits, six lanes, and a bit.

target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() #0 {
  %b = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding.tb_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding.tr_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from.five = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %in, i32 0)
  %five = load i32, ptr %from.five
  %p = call ptr @llvm.dx.resource.getpointer.tb_(target("dx.RawBuffer", i8, 1, 0) %b, i32 %five)
  %byte = load i8, ptr %p
  %q = call ptr @llvm.dx.resource.getpointer.tb_(target("dx.RawBuffer", i8, 1, 0) %b, i32 10)
  store i8 %byte, ptr %q
  %r = call ptr @llvm.dx.resource.getpointer.tb_(target("dx.RawBuffer", i8, 1, 0) %b, i32 3)
  %odd = load i32, ptr %r
  %s = call ptr @llvm.dx.resource.getpointer.tb_(target("dx.RawBuffer", i8, 1, 0) %b, i32 12)
  store i32 %odd, ptr %s
  store i16 -1, ptr %s
  %t = call ptr @llvm.dx.resource.getpointer.tb_(target("dx.RawBuffer", i8, 1, 0) %b, i32 16)
  %double = load double, ptr %t
  %twice = fadd double %double, %double
  store double %twice, ptr %t
  %u = call ptr @llvm.dx.resource.getpointer.tb_(target("dx.RawBuffer", i8, 1, 0) %b, i32 0)
  %six = load <6 x i32>, ptr %u
  %v = call ptr @llvm.dx.resource.getpointer.tb_(target("dx.RawBuffer", i8, 1, 0) %b, i32 24)
  store <6 x i32> %six, ptr %v
  %bits = load <128 x i1>, ptr %u
  %bit = extractelement <128 x i1> %bits, i32 96
  %flag = zext i1 %bit to i32
  store i32 %flag, ptr %u
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

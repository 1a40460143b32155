; Bytes, halves of words and doubles in the same local words, at computed offsets, aligned or not.

target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %words = alloca [8 x i32], align 8
  store [8 x i32] [i32 u0x03020100, i32 u0x07060504, i32 u0x0B0A0908, i32 0, i32 0, i32 0, i32 0, i32 0], ptr %words
  %five = call i32 @in(i32 0)
  %two = call i32 @in(i32 1)
  %at.5 = getelementptr i8, ptr %words, i32 %five
  %unaligned = load i32, ptr %at.5, align 1
  call void @out(i32 0, i32 %unaligned)
  store i8 -1, ptr %at.5
  %at.4 = getelementptr i16, ptr %words, i32 %two
  %short = load i16, ptr %at.4
  %extended = sext i16 %short to i32
  call void @out(i32 1, i32 %extended)
  %at.16 = getelementptr double, ptr %words, i32 %two
  store double 1.0, ptr %at.16
  %at.20 = getelementptr float, ptr %words, i32 %five
  %high = load i32, ptr %at.20
  call void @out(i32 2, i32 %high)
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

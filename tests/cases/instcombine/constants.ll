; Each function's name says what it must give.
; RUN: opt --passes instcombine,dce %s
target triple = "dxil-pc-shadermodel6.2-compute"

@table = internal constant { i16, i16, float } { i16 1, i16 2, float 1.0 }

define i8 @minus.two() {
  %a = add i8 127, 2
  %r = ashr i8 %a, 6
  ret i8 %r
}

define i32 @all.ones() {
  %r = udiv i32 7, 0
  ret i32 %r
}

define i64 @lowest() {
  %r = sdiv i64 -9223372036854775808, -1
  ret i64 %r
}

define <2 x i32> @six.nine() {
  %a = insertelement <2 x i32> <i32 3, i32 poison>, i32 2, i32 1
  %b = shufflevector <2 x i32> %a, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %r = mul <2 x i32> %b, splat (i32 3)
  ret <2 x i32> %r
}

define i32 @hex.20001() {
  %r = bitcast <2 x i16> <i16 1, i16 2> to i32
  ret i32 %r
}

define i32 @hex.20001.from.memory() {
  %r = load i32, ptr @table
  ret i32 %r
}

define float @one.from.memory() {
  %r = load float, ptr getelementptr (i8, ptr @table, i32 4)
  ret float %r
}

define i32 @five.from.an.expression() {
  %r = add i32 xor (i32 6, i32 2), 1
  ret i32 %r
}

define float @nan.without.payload() {
  %r = fadd float 0xFFF8000020000000, 1.0
  ret float %r
}

define half @half.3C01.just.past.a.tie() {
  %r = fptrunc double 0x3FF0020000000001 to half
  ret half %r
}

define float @float.rounded.up.once() {
  %r = uitofp i64 9007199791611905 to float
  ret float %r
}

define i1 @true.for.nan() {
  %r = fcmp ult float 0x7FF8000000000000, 0.0
  ret i1 %r
}

define float @two() {
  %a = call float @llvm.maxnum.f32(float 0x7FF8000000000000, float 2.5)
  %r = call float @llvm.roundeven.f32(float %a)
  ret float %r
}

define float @infinity() {
  %r = call float @llvm.log2.f32(float 0x7FF0000000000000)
  ret float %r
}

declare float @llvm.maxnum.f32(float, float)
declare float @llvm.roundeven.f32(float)
declare float @llvm.log2.f32(float)

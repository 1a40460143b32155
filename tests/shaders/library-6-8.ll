; A library as clang writes one: a constructor binds the handle that an export loads, and an entry indexes an array.

target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.8-library"

@Table = internal global target("dx.RawBuffer", i32, 0, 0) poison
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @init, ptr null }]

define internal void @init() {
  %h = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding.tr_(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 0, 0) %h, ptr @Table
  ret void
}

define hidden i32 @helper(i32 %i) {
  %h = load target("dx.RawBuffer", i32, 0, 0), ptr @Table
  %p = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %h, i32 %i)
  %v = load i32, ptr %p
  ret i32 %v
}

declare float @linked(float)

define <2 x float> @exported(<2 x float> %v, ptr %count) {
  %i = load i32, ptr %count
  %next = call i32 @helper(i32 %i)
  store i32 %next, ptr %count
  %x = extractelement <2 x float> %v, i32 0
  %y = call float @linked(float %x)
  %w = insertelement <2 x float> %v, float %y, i32 1
  ret <2 x float> %w
}

define void @main() #0 {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %index = call i32 @llvm.dx.resource.nonuniformindex(i32 %id)
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 4, i32 0, i32 %index, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %h, i32 0)
  %v = call i32 @helper(i32 %id)
  store i32 %v, ptr %p
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

; The header of clang 21 does not turn the count round, yet `firstbithigh(8)` is 3.

target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding.tr_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from.eight = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %in, i32 0)
  %eight = load i32, ptr %from.eight
  %from.zero = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %in, i32 1)
  %zero = load i32, ptr %from.zero
  %found = call i32 @llvm.dx.firstbituhigh.i32(i32 %eight)
  %none = call i32 @llvm.dx.firstbituhigh.i32(i32 %zero)
  %leading = call i32 @llvm.ctlz.i32(i32 %eight, i1 false)
  %to.found = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %found, ptr %to.found
  %to.none = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %none, ptr %to.none
  %to.leading = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 2)
  store i32 %leading, ptr %to.leading
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

!llvm.ident = !{!0}
!0 = !{!"clang version 21.1.0"}

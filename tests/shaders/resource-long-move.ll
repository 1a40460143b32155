; A `memmove` of computed length between two pointers into one structured buffer goes in the safe direction.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  %to = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  %count = load i32, ptr %from
  %bytes = shl i32 %count, 2
  call void @llvm.memmove.p0.p0.i32(ptr align 4 %to, ptr align 4 %from, i32 %bytes, i1 false)
  ret void
}

; A copy or a fill moves the bytes between the fields of an element too.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %pairs = call target("dx.RawBuffer", { i32, double }, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %a = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", { i32, double }, 1, 0) %pairs, i32 0)
  %b = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", { i32, double }, 1, 0) %pairs, i32 1)
  %c = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", { i32, double }, 1, 0) %pairs, i32 2)
  call void @llvm.memcpy.p0.p0.i32(ptr align 8 %b, ptr align 8 %a, i32 16, i1 false)
  %head = load i64, ptr %a
  store i64 %head, ptr %c
  call void @llvm.memset.p0.i32(ptr align 8 %a, i8 0, i32 16, i1 false)
  ret void
}

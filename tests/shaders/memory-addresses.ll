; The addresses of two variables do not overlap, however large the first is.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %large = alloca [2097152 x i8]
  %small = alloca i32, align 64
  %start = ptrtoint ptr %large to i32
  %other = ptrtoint ptr %small to i32
  %distance = sub i32 %other, %start
  %is.inside = icmp ult i32 %distance, 2097152
  %inside = zext i1 %is.inside to i32
  %misaligned = and i32 %other, 63
  %to.inside = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %inside, ptr %to.inside
  %to.misaligned = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %misaligned, ptr %to.misaligned
  ret void
}

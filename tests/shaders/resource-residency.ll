; The second result of a load says that the element is mapped.
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %table = call target("dx.TypedBuffer", i32, 0, 0, 1) @llvm.dx.resource.handlefrombinding.ty_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %loaded = call { i32, i1 } @llvm.dx.resource.load.typedbuffer.i32(target("dx.TypedBuffer", i32, 0, 0, 1) %table, i32 1)
  %is.mapped = extractvalue { i32, i1 } %loaded, 1
  %mapped = zext i1 %is.mapped to i32
  %at = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %mapped, ptr %at
  ret void
}

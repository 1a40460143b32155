; No operation reads four channels atomically.
; RUN: not compile %s -o -

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %texels = call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer.t0(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %texels, i32 0)
  %v = load volatile <4 x float>, ptr %p
  ret void
}

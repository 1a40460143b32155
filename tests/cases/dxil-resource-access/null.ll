; A null handle is an error. Clang 21 writes one for an array of resources.
; RUN: not compile %s -o -
; RUN: not compile %s --dialect clang21 -o -

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %p = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) zeroinitializer, i32 0)
  store i32 1, ptr %p
  ret void
}

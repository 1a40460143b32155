; A float format has only the atomic exchanges.
; RUN: not compile %s -o -

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %floats = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer.t0(target("dx.TypedBuffer", float, 1, 0, 0) %floats, i32 0)
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

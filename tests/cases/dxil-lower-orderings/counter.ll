; A buffer with a counter cannot be globally coherent.
; RUN: not compile %s -o -

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %slot = call i32 @llvm.dx.resource.updatecounter.t0(target("dx.RawBuffer", i32, 1, 0) %out, i8 1)
  fence acquire
  %first = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  %value = load i32, ptr %first
  %to = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 %slot)
  store i32 %value, ptr %to
  ret void
}

; Clang 22 puts the second field of `struct { int3 v; int w; }` at 16. The application has it at 12, in 16 bytes.

target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxil-pc-shadermodel6.6-compute"

%struct.S = type { <3 x i32>, [4 x i8], i32 }

define void @main() #0 {
  %items = call target("dx.RawBuffer", %struct.S, 1, 0) @llvm.dx.resource.handlefrombinding.ts_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %triples = call target("dx.RawBuffer", <3 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding.tv_(i32 0, i32 1, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer.ts_(target("dx.RawBuffer", %struct.S, 1, 0) %items, i32 1)
  %v = load <3 x i32>, ptr %p
  %q = getelementptr i8, ptr %p, i32 16
  %w = load i32, ptr %q
  %changed = insertelement <3 x i32> %v, i32 %w, i32 0
  %to = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.RawBuffer", <3 x i32>, 1, 0) %triples, i32 1)
  store <3 x i32> %changed, ptr %to
  %first = call ptr @llvm.dx.resource.getpointer.ts_(target("dx.RawBuffer", %struct.S, 1, 0) %items, i32 0)
  call void @llvm.memcpy.p0.p0.i32(ptr %first, ptr %p, i32 20, i1 false)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

!llvm.ident = !{!90}
!90 = !{!"clang version 22.1.0"}

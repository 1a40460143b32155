; A computed offset may lead from one element into another.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %triples = call target("dx.RawBuffer", { i32, i32, i32 }, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", { i32, i32, i32 }, 1, 0) %triples, i32 0)
  %steps = load i32, ptr %first
  %moved = getelementptr i32, ptr %first, i32 %steps
  store <2 x i32> <i32 7, i32 8>, ptr %moved, align 4
  %pairs = call target("dx.TypedBuffer", <2 x i32>, 1, 0, 0) @llvm.dx.resource.handlefrombinding.t1(i32 0, i32 1, i32 1, i32 0, ptr null)
  %start = call ptr @llvm.dx.resource.getpointer.t1(target("dx.TypedBuffer", <2 x i32>, 1, 0, 0) %pairs, i32 0)
  %lane = getelementptr i32, ptr %start, i32 %steps
  store i32 6, ptr %lane
  ret void
}

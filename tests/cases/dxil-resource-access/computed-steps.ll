; A structured buffer takes no offset past its stride, so a computed one is divided by that. HLSL never needs it.
; RUN: opt --passes dxil-resource-access %s | grep "  %" "  call"
; RUN: opt --passes dxil-resource-access --dialect clang23 %s | grep "  %" "  call"

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %triples = call target("dx.RawBuffer", { i32, i32, i32 }, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %first = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", { i32, i32, i32 }, 1, 0) %triples, i32 0)
  %moved = getelementptr i32, ptr %first, i32 %id
  store i32 7, ptr %moved
  ret void
}

; Either order gives the same records and flags, and createHandle. The handles have LLVM 20's first spelling.
; RUN: opt --passes dxil-translate-metadata,dxil-op-lower %s
; RUN: opt --passes dxil-op-lower,dxil-translate-metadata %s
target triple = "dxil-pc-shadermodel6.5-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %late = call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.handle.fromBinding(i32 3, i32 5, i32 4, i32 2, i1 false)
  %early = call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.handle.fromBinding(i32 0, i32 1, i32 1, i32 0, i1 false)
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %late, i32 0, <4 x float> zeroinitializer)
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %early, i32 0, <4 x float> zeroinitializer)
  ret void
}

declare target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.handle.fromBinding(i32, i32, i32, i32, i1)
declare void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", <4 x float>, 1, 0, 0), i32, <4 x float>)

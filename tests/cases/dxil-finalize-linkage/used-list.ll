; The list of constructors is removed, so no code may use it.
; RUN: not opt --passes dxil-finalize-linkage %s
target triple = "dxil-pc-shadermodel6.6-compute"

@llvm.global_ctors = appending global [0 x { i32, ptr, ptr }] zeroinitializer

define void @main() "hlsl.shader"="compute" {
  store i32 2, ptr @llvm.global_ctors
  ret void
}

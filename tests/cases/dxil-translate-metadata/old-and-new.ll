; RUN: not opt --passes dxil-translate-metadata %s
; RUN: not opt --passes dxil-op-lower %s
target triple = "dxil-pc-shadermodel6.0-compute"

@Old = global { ptr } zeroinitializer

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %new = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  ret void
}

declare target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)

!hlsl.uavs = !{!0}
!0 = !{ptr @Old, i32 10, i32 9, i1 false, i32 0, i32 0}

; The element has no room for two minimum-precision values.
; RUN: not compile %s -o -

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %pairs = call target("dx.RawBuffer", <2 x half>, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  call void @llvm.dx.resource.store.rawbuffer.v2f16(target("dx.RawBuffer", <2 x half>, 1, 0) %pairs, i32 0, i32 poison, <2 x half> zeroinitializer)
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativelowprec", i32 0}

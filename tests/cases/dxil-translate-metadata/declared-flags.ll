; 0x800131: no optimization, raw buffers, low precision, all resources bound, native 16 bits. The module lets
; resources alias, so bit 33 is clear.
; RUN: opt --passes dxil-translate-metadata %s
target triple = "dxil-pc-shadermodel6.7-compute"

define void @main() noinline optnone "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %sum = fadd half 1.0, 2.0
  ret void
}

declare target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)

!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"dx.nativelowprec", i32 1}
!1 = !{i32 1, !"dx.allresourcesbound", i32 1}
!2 = !{i32 1, !"dx.resmayalias", i32 1}

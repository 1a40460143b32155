; A minimum-precision value takes 32 bits in a raw buffer. The words are the floats 1.5 and 2, and then 3 and 4.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %raw = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %got = call { <2 x half>, i1 } @llvm.dx.resource.load.rawbuffer.v2f16(target("dx.RawBuffer", i8, 1, 0) %raw, i32 0, i32 poison)
  %pair = extractvalue { <2 x half>, i1 } %got, 0
  %twice = fadd fast <2 x half> %pair, %pair
  call void @llvm.dx.resource.store.rawbuffer.v2f16(target("dx.RawBuffer", i8, 1, 0) %raw, i32 0, i32 poison, <2 x half> %twice)
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativelowprec", i32 0}

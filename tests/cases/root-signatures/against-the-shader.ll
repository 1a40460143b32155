; The string replaces the module's own. One range must hold all of an array, but only the start of an unbounded one.
; RUN: opt --passes dxil-post-optimization-validation %s --disable-output --root-signature "DescriptorTable(SRV(t0), SRV(t4, numDescriptors=2), SRV(t0, space=1), UAV(u0), visibility=SHADER_VISIBILITY_PIXEL)"
; RUN: not opt --passes dxil-post-optimization-validation %s
; RUN: not opt --passes dxil-post-optimization-validation %s --root-signature "RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), SRV(t0), UAV(u0), DescriptorTable(SRV(t4), SRV(t5)), SRV(t0, space=1, visibility=SHADER_VISIBILITY_VERTEX)"
; RUN: not opt --passes dxil-post-optimization-validation %s --root-signature "SRV(t0), UAV(b0)"
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
  %typed = call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %pair = call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 4, i32 2, i32 0, ptr null)
  %many = call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding.t0(i32 1, i32 0, i32 -1, i32 0, ptr null)
  %counted = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t1(i32 0, i32 0, i32 1, i32 0, ptr null)
  %top = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %counted, i8 1)
  ret void
}

declare target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding.t0(i32, i32, i32, i32, ptr)
declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t1(i32, i32, i32, i32, ptr)
declare i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0), i8)

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{}, i32 2}

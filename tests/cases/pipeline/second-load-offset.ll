; Microsoft's validator wants no flag for advanced texture operations when only a load's second offset is computed.
; RUN: compile %s --emit ll
target triple = "dxil-pc-shadermodel6.7-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %in = call target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %offset = insertelement <2 x i32> zeroinitializer, i32 %id, i32 1
  %texel = call float @llvm.dx.resource.load.level(target("dx.Texture", float, 0, 0, 0, 2) %in, <2 x i32> zeroinitializer, i32 0, <2 x i32> %offset)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 0)
  store float %texel, ptr %place
  ret void
}

; Discards where red is negative, and takes a derivative, for which discarded pixels go on as helpers.
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
  %position = call <4 x float> @llvm.dx.load.input.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %colour = call <4 x float> @llvm.dx.load.input.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %red = extractelement <4 x float> %colour, i32 0
  %is_negative = fcmp olt float %red, 0.0
  call void @llvm.dx.discard(i1 %is_negative)
  %slope = call <4 x float> @llvm.dx.ddx.fine.v4f32(<4 x float> %colour)
  %result = fadd <4 x float> %position, %slope
  call void @llvm.dx.store.output.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %result)
  ret void
}

declare <4 x float> @llvm.dx.load.input.v4f32(i32, i32, i32, i8, i32)
declare void @llvm.dx.store.output.v4f32(i32, i32, i32, i8, i32, <4 x float>)
declare <4 x float> @llvm.dx.ddx.fine.v4f32(<4 x float>)
declare void @llvm.dx.discard(i1)

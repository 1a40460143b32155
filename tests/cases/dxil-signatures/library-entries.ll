; One list cannot serve two entries: each gets its own, after its name.
; RUN: not compile %s -o - --inputs POSITION --outputs SV_Position
; RUN: compile %s -o - --inputs "vertex:POSITION,pixel: SV_Position" --outputs vertex:SV_Position,pixel:SV_Target1 | inspect - | grep " x "
target triple = "dxil-pc-shadermodel6.6-library"

define void @vertex() "hlsl.shader"="vertex" {
  %POSITION0 = call <4 x float> @llvm.dx.load.input.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  call void @llvm.dx.store.output.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %POSITION0)
  ret void
}

define void @pixel() "hlsl.shader"="pixel" {
  %1 = call <4 x float> @llvm.dx.load.input.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  call void @llvm.dx.store.output.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %1)
  ret void
}

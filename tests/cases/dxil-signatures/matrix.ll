; A square matrix takes a row for each of its columns: lane 5 of nine is row 1, column 2.
; RUN: compile %s --inputs BASIS --outputs SV_Target -S | grep loadInput
; RUN: compile %s --inputs BASIS --outputs SV_Target -o - | inspect - | grep BASIS
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
  %basis = call <9 x float> @llvm.dx.load.input.v9f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %lane = extractelement <9 x float> %basis, i32 5
  call void @llvm.dx.store.output.f32(i32 4, i32 0, i32 0, i8 0, i32 poison, float %lane)
  ret void
}

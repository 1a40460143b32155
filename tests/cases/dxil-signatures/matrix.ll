; A matrix takes a row for each of its columns. Lane 5 of a 3x4 is row 1, column 2, and lane 3 of a 2x2 is row 1, column 1.
; RUN: compile %s --inputs "column_major 3x4 BASIS,column_major 2x2 TURN" --outputs SV_Target -S | grep loadInput
; RUN: compile %s --inputs "column_major 3x4 BASIS,column_major 2x2 TURN" --outputs SV_Target -o - | inspect - | grep BASIS TURN
; RUN: not compile %s -o -
; RUN: not compile %s -o - --inputs BASIS,TURN --outputs SV_Target
; RUN: not compile %s -o - --inputs "row_major 3x4 BASIS,TURN" --outputs SV_Target
; RUN: not compile %s -o - --inputs "3x4 BASIS,TURN" --outputs SV_Target
; RUN: not compile %s -o - --inputs "column_major 4x4 BASIS,TURN" --outputs SV_Target
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
  %BASIS0 = call <12 x float> @llvm.dx.load.input.v12f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %TURN0 = call <4 x float> @llvm.dx.load.input.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %of_basis = extractelement <12 x float> %BASIS0, i32 5
  %of_turn = extractelement <4 x float> %TURN0, i32 3
  %sum = fadd float %of_basis, %of_turn
  call void @llvm.dx.store.output.f32(i32 4, i32 0, i32 0, i8 0, i32 poison, float %sum)
  ret void
}

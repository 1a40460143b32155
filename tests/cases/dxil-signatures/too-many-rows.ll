; A vertex shader's inputs share no row.
; RUN: not opt --passes dxil-signatures %s --inputs A,B
target triple = "dxil-pc-shadermodel6.0-vertex"

define void @main() "hlsl.shader"="vertex" {
  %A0 = call [20 x float] @llvm.dx.load.input.a20f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %B0 = call [20 x float] @llvm.dx.load.input.a20f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  ret void
}

declare [20 x float] @llvm.dx.load.input.a20f32(i32, i32, i32, i8, i32)

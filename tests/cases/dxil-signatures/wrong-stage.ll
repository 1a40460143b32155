; Only vertex and pixel shaders have signatures here.
; RUN: not opt --passes dxil-signatures %s
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" {
  %A0 = call float @llvm.dx.load.input.f32(i32 0, i32 0, i8 0, i32 poison)
  ret void
}

declare float @llvm.dx.load.input.f32(i32, i32, i8, i32)

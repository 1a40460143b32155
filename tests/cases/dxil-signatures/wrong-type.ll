; As in DXC, 64-bit values are refused.
; RUN: not opt --passes dxil-signatures %s
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
  %A0 = call double @llvm.dx.load.input.f64(i32 0, i32 0, i8 0, i32 poison)
  ret void
}

declare double @llvm.dx.load.input.f64(i32, i32, i8, i32)

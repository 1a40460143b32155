; Nothing tells the type of element 0, which decides where element 1 lies.
; RUN: not compile %s -o - --inputs A,B
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
  %b = call float @llvm.dx.load.input.f32(i32 1, i32 0, i8 0, i32 poison)
  ret void
}

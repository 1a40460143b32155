; Clang 23 reads an `out` parameter as an input that is a pointer.
; RUN: not compile %s -o -
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
  %colour = call ptr @llvm.dx.load.input.p0(i32 4, i32 0, i32 0, i8 0, i32 poison)
  store float 1.0, ptr %colour
  ret void
}

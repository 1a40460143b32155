; RUN: not compile %s -o -
target triple = "dxil-pc-shadermodel6.3-library"

define i32 @f(i32 %x) {
  %fits = zext i32 %x to i1024
  %too.wide = zext i1024 %fits to i1025
  %result = trunc i1025 %too.wide to i32
  ret i32 %result
}

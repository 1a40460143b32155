; RUN: not compile %s -o -
target triple = "dxil-pc-shadermodel6.3-library"

define i128 @square(i128 %x) {
  %square = mul i128 %x, %x
  ret i128 %square
}

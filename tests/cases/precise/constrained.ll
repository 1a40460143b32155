; RUN: not compile %s -o -
target triple = "dxil-pc-shadermodel6.3-library"

define float @f(float %x) strictfp {
  %root = call float @llvm.experimental.constrained.sqrt.f32(float %x, metadata !"round.upward", metadata !"fpexcept.strict")
  ret float %root
}

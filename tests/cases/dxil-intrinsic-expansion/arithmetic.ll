; Plain arithmetic stays on whole vectors.
; RUN: opt --passes dxil-intrinsic-expansion %s

target triple = "dxil-pc-shadermodel6.6-library"

define <2 x float> @mix(<2 x float> %from, <2 x float> %to, <2 x float> %weight) {
  %part = call <2 x float> @llvm.dx.rcp.v2f32(<2 x float> %weight)
  %mixed = call fast <2 x float> @llvm.dx.lerp.v2f32(<2 x float> %from, <2 x float> %to, <2 x float> %part)
  ret <2 x float> %mixed
}

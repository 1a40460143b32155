; The operations on both sides of a fence stop being `fast`, through moves of lanes too. The others stay so.
; RUN: compile %s -o - | disassemble - | grep fmul fadd fsub
target triple = "dxil-pc-shadermodel6.3-library"

define float @f(float %x, float %y) {
  %before = fmul fast float %x, %y
  %sum = fadd fast float %before, %y
  %vector = insertelement <2 x float> zeroinitializer, float %sum, i32 0
  %fenced = call <2 x float> @llvm.arithmetic.fence(<2 x float> %vector)
  %lane = extractelement <2 x float> %fenced, i32 0
  %difference = fsub fast float %lane, %y
  %after = fmul fast float %difference, %x
  ret float %after
}

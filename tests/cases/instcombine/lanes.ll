; A lane or field is taken from where it was put.
; RUN: opt --passes instcombine,dce %s
target triple = "dxil-pc-shadermodel6.2-compute"

define float @x(<4 x float> %v, float %x) {
  %a = insertelement <4 x float> %v, float %x, i32 1
  %b = shufflevector <4 x float> %v, <4 x float> %a, <2 x i32> <i32 5, i32 0>
  %r = extractelement <2 x float> %b, i32 0
  ret float %r
}

define float @unknown.lane.stays(<4 x float> %v, float %x, i32 %i) {
  %a = insertelement <4 x float> %v, float %x, i32 %i
  %r = extractelement <4 x float> %a, i32 0
  ret float %r
}

define i32 @second.of.s({ i32, i32 } %s) {
  %a = insertvalue { i32, i32 } %s, i32 1, 0
  %r = extractvalue { i32, i32 } %a, 1
  ret i32 %r
}

; With clang's flags, these are what DXC writes for HLSL.
; RUN: opt --passes dxil-intrinsic-expansion,dxil-legalize %s
target triple = "dxil-pc-shadermodel6.3-library"

define float @f(float %x, float %y) {
  %power = call reassoc nnan ninf nsz arcp afn float @llvm.pow(float %x, float %y)
  %greater = call reassoc nnan ninf nsz arcp afn float @llvm.maximum(float %power, float %y)
  %rest = frem reassoc nnan ninf nsz arcp afn float %greater, %y
  ret float %rest
}

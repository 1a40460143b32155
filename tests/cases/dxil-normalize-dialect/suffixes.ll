; An overloaded intrinsic takes any suffix or none, and one name may be used at several types.
; RUN: compile %s -o - | disassemble - | grep "call float" "call double"
; RUN: compile %s --stop-after dxil-normalize-dialect -o - | compile - -o - | disassemble - | grep "call float" "call double"
target triple = "dxil-pc-shadermodel6.3-library"

define double @f(float %x, double %y) {
  %single = call fast float @llvm.fabs(float %x)
  %double = call fast double @llvm.fabs(double %y)
  %wide = fpext float %single to double
  %first = call fast double @llvm.maxnum.mine(double %wide, double %double)
  %narrow = fptrunc double %first to float
  %second = call fast float @llvm.maxnum.mine(float %narrow, float %x)
  %result = fpext float %second to double
  ret double %result
}

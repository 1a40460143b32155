; `!dx.precise` reaches an expansion, each lane, an inlined body and a resource's operation.
; RUN: compile %s -o - | disassemble - | grep define fmul fadd "call float" "call %dx.types.ResRet"
target triple = "dxil-pc-shadermodel6.6-library"

define float @expanded(float %x) {
  %v = insertelement <2 x float> <float 1.0, float 2.0>, float %x, i32 0
  %e = call fast <2 x float> @llvm.exp(<2 x float> %v), !dx.precise !0
  %sum = call fast float @llvm.vector.reduce.fadd(float %x, <2 x float> %e)
  ret float %sum
}

define internal float @square(float %x) {
  %square = fmul fast float %x, %x
  ret float %square
}

define internal float @root(float %x) {
  %square = call fast float @square(float %x)
  %root = call fast float @llvm.sqrt(float %square)
  ret float %root
}

define float @inlined(float %x) {
  %precise = call fast float @root(float %x), !dx.precise !0
  %fast = call fast float @root(float %precise)
  ret float %fast
}

define float @loaded() {
  %buffer = call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %both = call {float, i1} @llvm.dx.resource.load.typedbuffer(target("dx.TypedBuffer", float, 0, 0, 0) %buffer, i32 0), !dx.precise !0
  %value = extractvalue {float, i1} %both, 0
  ret float %value
}

!0 = !{i32 1}

; Nothing stores the cbuffer's handle, so its global is gone by the time that the member is read.
; RUN: not opt --passes globaldce,dxil-cbuffer-access %s
target triple = "dxil-pc-shadermodel6.6-library"

@C.cb = global target("dx.CBuffer", <{ float }>) poison
@scale = external addrspace(2) global float

define float @read() {
  %scale = load float, ptr addrspace(2) @scale
  ret float %scale
}

!hlsl.cbs = !{!0}
!0 = !{ptr @C.cb, ptr addrspace(2) @scale}

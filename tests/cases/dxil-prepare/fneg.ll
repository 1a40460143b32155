; RUN: opt --passes dxil-prepare %s
define <2 x half> @f(float %x, double %y, <2 x half> %v) {
  %a = fneg float %x
  %b = fneg fast double %y, !dx.precise !0
  %c = fneg <2 x half> %v
  ret <2 x half> %c
}

!0 = !{i32 1}

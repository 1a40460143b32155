; In a module that is bound for the validator, two of the allowed kinds go from where it refuses them.
; RUN: opt --passes dxil-translate-metadata,dxil-prepare %s
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %v = add i32 1, 2, !dx.nonuniform !0, !dx.controlflow.hints !1
  br label %done, !dx.controlflow.hints !1

done:
  ret void
}

!0 = !{i32 1}
!1 = distinct !{!1, !"dx.controlflow.hints", i32 1}

; What the validator refuses goes, with the nodes that only it reached. The root signature still reaches the container.
; RUN: opt --passes dxil-prepare %s
; RUN: compile %s -o - | inspect - | grep "Root signature" RootFlags CBV StaticSampler
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0}
!llvm.ident = !{!3}
!llvm.errno.tbaa = !{!4}
!build.notes = !{!3, !4}
!dx.valver = !{!5}
!0 = !{ptr @main, !1, i32 2}
!1 = !{!2}
!2 = !{!"RootFlags", i32 1}
!3 = !{!"a front end"}
!4 = !{!"unreached"}
!5 = !{i32 1, i32 8}

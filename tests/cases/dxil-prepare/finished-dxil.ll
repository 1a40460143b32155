; Finished DXIL loses only what the validator refuses. DXC's serialized root signature goes to the container.
; RUN: compile %s --emit ll -o -
; RUN: compile %s -o - | inspect - | grep "Root signature" RootFlags CBV StaticSampler
; RUN: compile %s -o - --validator-version 1.6 --root-signature "SRV(t3)" | disassemble -
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() #0 {
  ret void, !note !0
}

attributes #0 = { nounwind "exp-feature" "fp32-denorm-mode"="ftz" }

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!dx.rootSignature = !{!4}
!dx.counters = !{!0}
!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 8}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}
!4 = !{[24 x i8] c"\02\00\00\00\00\00\00\00\18\00\00\00\00\00\00\00\18\00\00\00\40\00\00\00"}

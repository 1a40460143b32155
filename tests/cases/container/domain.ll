; An isoline's two factors are two system values. Validator 1.4 has the older masks, no padding and no HASH.
; RUN: compile %s -o - | inspect -
target triple = "dxil-ms-dx"

define void @main() {
  %detail = call float @dx.op.loadPatchConstant.f32(i32 104, i32 0, i32 1, i8 0)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %detail)
  ret void
}

declare float @dx.op.loadPatchConstant.f32(i32, i32, i32, i8) nounwind readnone
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) nounwind

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.viewIdState = !{!3}
!dx.entryPoints = !{!4}

!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 4}
!2 = !{!"ds", i32 6, i32 0}
!3 = !{[11 x i32] [i32 0, i32 2, i32 8, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 1]}
!4 = !{void ()* @main, !"main", !{null, !{!5, !6}, !{!7}}, null, !{i32 2, !{i32 1, i32 2}}}
!5 = !{i32 0, !"WIDTH", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 1, i32 0, i8 0, null}
!6 = !{i32 1, !"WIDTH", i8 9, i8 0, !{i32 1}, i8 2, i32 1, i8 1, i32 0, i8 1, null}
!7 = !{i32 0, !"SV_TessFactor", i8 9, i8 25, !{i32 0, i32 1}, i8 0, i32 2, i8 1, i32 0, i8 3, null}

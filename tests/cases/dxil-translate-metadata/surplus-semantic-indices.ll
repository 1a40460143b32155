; As DXC 1.8 writes `out vertices float4 colors[3] : COLOR`: an index for each vertex, in an element of one row.
; RUN: compile %s -o - | inspect - | grep COLOR
target triple = "dxil-ms-dx"

define void @main() {
  call void @dx.op.setMeshOutputCounts(i32 168, i32 0, i32 0)
  ret void
}

declare void @dx.op.setMeshOutputCounts(i32, i32, i32)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 5}
!1 = !{!"ms", i32 6, i32 5}
!2 = !{void ()* @main, !"main", !{null, !{!3}, null}, null, !{i32 9, !{!{i32 1, i32 1, i32 1}, i32 3, i32 1, i32 2, i32 0}}}
!3 = !{i32 0, !"COLOR", i8 9, i8 0, !{i32 0, i32 1, i32 2}, i8 2, i32 1, i8 4, i32 0, i8 0, null}

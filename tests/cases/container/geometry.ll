; Two streams and the view id: PSV0 gets a view mask and a dependency table for each stream.
; RUN: compile %s -o - | inspect -
target triple = "dxil-ms-dx"

define void @main() {
  %view = call i32 @dx.op.viewID.i32(i32 138)
  %id = call i32 @dx.op.loadInput.i32(i32 4, i32 0, i32 0, i8 1, i32 0)
  call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 %id)
  call void @dx.op.emitStream(i32 97, i8 0)
  call void @dx.op.storeOutput.i32(i32 5, i32 1, i32 1, i8 0, i32 %view)
  call void @dx.op.emitStream(i32 97, i8 1)
  ret void
}

declare i32 @dx.op.viewID.i32(i32) nounwind readnone
declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32) nounwind readnone
declare void @dx.op.storeOutput.i32(i32, i32, i32, i8, i32) nounwind
declare void @dx.op.emitStream(i32, i8) nounwind

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.viewIdState = !{!3}
!dx.entryPoints = !{!4}

!0 = !{i32 1, i32 1}
!1 = !{i32 1, i32 8}
!2 = !{!"gs", i32 6, i32 1}
!3 = !{[11 x i32] [i32 2, i32 1, i32 0, i32 0, i32 1, i32 5, i32 16, i32 0, i32 0, i32 0, i32 0]}
!4 = !{void ()* @main, !"main", !{!{!5}, !{!6, !7}, null}, null, !{i32 0, i64 2097152, i32 1, !8}}
!5 = !{i32 0, !"ID", i8 5, i8 0, !{i32 0}, i8 1, i32 1, i8 2, i32 0, i8 0, !{i32 3, i32 2}}
!6 = !{i32 0, !"ID", i8 5, i8 0, !{i32 0}, i8 1, i32 1, i8 1, i32 0, i8 0, !{i32 3, i32 1}}
!7 = !{i32 1, !"ID", i8 5, i8 0, !{i32 3, i32 4}, i8 1, i32 2, i8 1, i32 0, i8 0, !{i32 0, i32 1, i32 3, i32 1}}
!8 = !{i32 1, i32 300, i32 3, i32 1, i32 1}

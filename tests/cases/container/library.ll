; A miss shader that imports a function, a node with groupshared memory, and subobjects, which only RDAT holds.
; RUN: compile %s -o - | inspect -
; RUN: compile %s -o - | disassemble -
target triple = "dxil-ms-dx"

%Payload = type { float }
%Bytes = type { i32 }
%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }

@bytes = external constant %Bytes, align 4
@sums = external addrspace(3) global [5 x i32], align 4

define void @"\01?missed@@YAXUPayload@@@Z"(%Payload* noalias %payload) nounwind {
  %buffer = load %Bytes, %Bytes* @bytes, align 4
  %handle = call %dx.types.Handle @dx.op.createHandleForLib.Bytes(i32 160, %Bytes %buffer)
  call void @shade(%Payload* %payload)
  ret void
}

define void @start() {
  store i32 1, i32 addrspace(3)* getelementptr inbounds ([5 x i32], [5 x i32] addrspace(3)* @sums, i32 0, i32 2), align 4
  ret void
}

declare void @shade(%Payload*)
declare %dx.types.Handle @dx.op.createHandleForLib.Bytes(i32, %Bytes) nounwind readonly

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!3, !4, !5}
!dx.subobjects = !{!10, !11, !12, !13}

!0 = !{i32 1, i32 8}
!1 = !{!"lib", i32 6, i32 8}
!2 = !{null, !{!6}, null, null}
!3 = !{null, !"", null, !2, !{i32 0, i64 8589934608}}
!4 = !{void (%Payload*)* @"\01?missed@@YAXUPayload@@@Z", !"\01?missed@@YAXUPayload@@@Z", null, null, !{i32 8, i32 11, i32 6, i32 4}}
!5 = !{void ()* @start, !"start", null, null, !7}
!6 = !{i32 0, %Bytes* @bytes, !"bytes", i32 1, i32 3, i32 1, i32 11, i1 true, i1 false, i1 false, null}
!7 = !{i32 8, i32 15, i32 13, i32 1, i32 14, i1 true, i32 15, !{!"start", i32 0}, i32 16, i32 -1, i32 18, !8, i32 20, !{!{i32 1, i32 9}}, i32 21, !{!9}, i32 4, !8}
!8 = !{i32 2, i32 1, i32 1}
!9 = !{i32 1, i32 6, i32 2, !{i32 0, i32 16, i32 2, i32 4}, i32 3, i32 6, i32 0, !{!"next", i32 1}}
!10 = !{!"local", i32 2, !{[24 x i8] c"\02\00\00\00\00\00\00\00\18\00\00\00\00\00\00\00\18\00\00\00\80\00\00\00"}, !""}
!11 = !{!"binds", i32 8, !"local", !{!"missed", !"group"}}
!12 = !{!"group", i32 11, i32 1, !"intersect", !"", !"closest"}
!13 = !{!"sizes", i32 9, i32 4, i32 8}

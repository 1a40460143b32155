; Every class of binding, a thread group and a wave size.
; RUN: compile %s -o - | inspect -
target triple = "dxil-ms-dx"

%Texture = type { <4 x float> }
%Items = type { <3 x i32> }
%Settings = type { float }
%Sampler = type { i32 }

define void @main() {
  ret void
}

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!3}

!0 = !{i32 1, i32 6}
!1 = !{!"cs", i32 6, i32 6}
!2 = !{!{!4}, !{!5}, !{!6}, !{!7}}
!3 = !{void ()* @main, !"main", null, !2, !{i32 0, i64 16, i32 4, !{i32 8, i32 4, i32 2}, i32 11, !{i32 32}}}
!4 = !{i32 0, [0 x %Texture]* undef, !"layers", i32 2, i32 1, i32 -1, i32 2, i32 0, !{i32 0, i32 9}}
!5 = !{i32 0, [3 x %Items]* undef, !"items", i32 0, i32 4, i32 3, i32 12, i1 false, i1 true, i1 false, !{i32 1, i32 12}}
!6 = !{i32 0, %Settings* undef, !"settings", i32 0, i32 0, i32 1, i32 4, null}
!7 = !{i32 0, %Sampler* undef, !"smooth", i32 0, i32 0, i32 1, i32 0, null}

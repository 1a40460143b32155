; [flatten] lifts the limit on size, [branch] keeps even a small branch, and two tests become one.
; RUN: opt --passes flattencfg %s
declare void @use()

define float @flatten(i1 %c, float %x) {
entry:
  br i1 %c, label %then, label %end, !hlsl.controlflow.hint !0
then:
  %a = fdiv float 1.0, %x
  %b = fdiv float 2.0, %a
  %d = fdiv float 3.0, %b
  br label %end
end:
  %y = phi float [ %x, %entry ], [ %d, %then ]
  ret float %y
}

define i32 @branch(i1 %c) {
entry:
  br i1 %c, label %then, label %end, !hlsl.controlflow.hint !1
then:
  br label %end
end:
  %y = phi i32 [ 1, %entry ], [ 2, %then ]
  ret i32 %y
}

define void @tests(i1 %a, i1 %b) {
entry:
  br i1 %a, label %end, label %second
second:
  br i1 %b, label %then, label %end
then:
  call void @use()
  br label %end
end:
  ret void
}

!0 = !{!"hlsl.controlflow.hint", i32 2}
!1 = !{!"hlsl.controlflow.hint", i32 1}

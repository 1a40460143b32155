; Blocks in a row join, empty and unreachable ones go, and a small branch becomes a select.
; RUN: opt --passes simplifycfg %s
target triple = "dxil-pc-shadermodel6.2-compute"

define i32 @f(i1 %c, i32 %x, ptr %p) {
entry:
  br i1 true, label %next, label %never
never:
  br label %next
next:
  %one = phi i32 [ 1, %entry ], [ 2, %never ]
  br i1 %c, label %join, label %small
small:
  %more = add i32 %x, %one
  br label %join
join:
  %y = phi i32 [ %more, %small ], [ %x, %next ]
  br i1 %c, label %write, label %empty
write:
  store i32 %y, ptr %p
  br label %end
empty:
  br label %end
end:
  %r = phi i32 [ 3, %write ], [ 4, %empty ]
  ret i32 %r
}

; A loop whose result is unused goes. A branch that only picks a used value stays.
; RUN: opt --passes adce %s
define i32 @f(i32 %n, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %test
test:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %x = phi i32 [ 1, %test ], [ 2, %then ]
  ret i32 %x
}

; Arithmetic moves out of both arms and out of a loop. Wave operations stay.
; RUN: opt --passes gvn-hoist,licm %s
declare i32 @llvm.dx.wave.reduce.sum.i32(i32)

define i32 @arms(i32 %n, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = mul i32 %n, %n
  %x = call i32 @llvm.dx.wave.reduce.sum.i32(i32 %a)
  ret i32 %x
else:
  %b = mul i32 %n, %n
  %y = call i32 @llvm.dx.wave.reduce.sum.i32(i32 %b)
  ret i32 %y
}

define i32 @loop(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %square = mul i32 %n, %n
  %sum = call i32 @llvm.dx.wave.reduce.sum.i32(i32 %square)
  %next = add i32 %i, %sum
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %next
}

; An edge skips the branch that it decides, unless lanes must meet there.
; RUN: opt --passes jump-threading %s | grep define br phi
declare i32 @llvm.dx.wave.reduce.sum.i32(i32)

define i32 @plain(i1 %a, i32 %n) {
entry:
  br i1 %a, label %second, label %test
second:
  %b = icmp eq i32 %n, 0
  br label %test
test:
  %both = phi i1 [ false, %entry ], [ %b, %second ]
  br i1 %both, label %then, label %else
then:
  ret i32 1
else:
  ret i32 %n
}

define i32 @lanes(i1 %a, i32 %n) {
entry:
  br i1 %a, label %second, label %test
second:
  %b = icmp eq i32 %n, 0
  br label %test
test:
  %both = phi i1 [ false, %entry ], [ %b, %second ]
  br i1 %both, label %then, label %else
then:
  ret i32 1
else:
  %sum = call i32 @llvm.dx.wave.reduce.sum.i32(i32 %n)
  ret i32 %sum
}

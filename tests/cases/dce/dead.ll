; A cycle of phis, a variable that is only written and unused reads go. Writes and volatile reads stay.
; RUN: opt --passes dce %s
target triple = "dxil-pc-shadermodel6.2-compute"

define i32 @f(i32 %n, ptr %p) {
entry:
  %written = alloca [4 x i32]
  %read = alloca [4 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %dead = phi i32 [ 1, %entry ], [ %dead.next, %loop ]
  %dead.next = mul i32 %dead, 3
  %written.at = getelementptr i32, ptr %written, i32 %i
  store i32 %dead, ptr %written.at
  %read.at = getelementptr i32, ptr %read, i32 %i
  store i32 %i, ptr %read.at
  %unused = load i32, ptr %p
  %volatile = load volatile i32, ptr %p
  %sum = call i32 @llvm.dx.wave.reduce.sum.i32(i32 %i)
  %unknown = call i32 @unknown()
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %end
end:
  %r = load i32, ptr %read
  ret i32 %r
}

declare i32 @llvm.dx.wave.reduce.sum.i32(i32)
declare i32 @unknown()

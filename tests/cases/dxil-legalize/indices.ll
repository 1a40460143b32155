; An index needs no 64-bit integers, and a constant one stays inside its variable.
; RUN: opt --passes dxil-legalize %s
target triple = "dxil-pc-shadermodel6.2-compute"

@table = internal global [8 x i32] zeroinitializer

define void @f(i32 %x, i1 %c) {
entry:
  %start = zext i32 %x to i64
  br label %loop
loop:
  %i = phi i64 [ %start, %entry ], [ %next, %loop ]
  %next = add i64 %i, 2
  %at = getelementptr [8 x i32], ptr @table, i64 0, i64 %i
  store i32 1, ptr %at
  br i1 %c, label %loop, label %end
end:
  %outside = getelementptr [8 x i32], ptr @table, i32 0, i32 8
  store i32 2, ptr %outside
  ret void
}

define i32 @high.bits.matter(i32 %x) {
  %a = zext i32 %x to i64
  %b = mul i64 %a, %a
  %c = lshr i64 %b, 32
  %r = trunc i64 %c to i32
  ret i32 %r
}

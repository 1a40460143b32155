; Nested calls, two returns, a phi after the call, and a local that moves to the entry block.
; RUN: opt --passes inline,globaldce %s
target triple = "dxil-pc-shadermodel6.2-compute"

define internal i32 @twice(i32 %x) {
  %cell = alloca i32
  store i32 %x, ptr %cell
  %y = load i32, ptr %cell
  %sum = add i32 %x, %y
  ret i32 %sum
}

define internal i32 @pick(i32 %x) {
entry:
  %is.small = icmp ult i32 %x, 5
  br i1 %is.small, label %small, label %large
small:
  %doubled = call i32 @twice(i32 %x)
  ret i32 %doubled
large:
  ret i32 %x
}

define i32 @exported(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %first = call i32 @pick(i32 %i)
  %next = call i32 @pick(i32 %first)
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %next
}

; A cycle with three entries, and one with two inside it, entered at each place in turn.
target triple = "dxil-pc-shadermodel6.2-compute"

define internal i32 @walk(i32 %start) {
entry:
  switch i32 %start, label %a [ i32 1, label %b  i32 2, label %c ]
a:
  %x = phi i32 [ 1, %entry ], [ %z.next, %c ]
  %x.next = mul i32 %x, 3
  br label %b
b:
  %y = phi i32 [ 2, %entry ], [ %x.next, %a ]
  %is.odd = trunc i32 %y to i1
  br i1 %is.odd, label %up, label %over
up:
  %u = phi i32 [ %y, %b ], [ %v.next, %over ]
  %u.next = add i32 %u, 5
  br label %over
over:
  %v = phi i32 [ %y, %b ], [ %u.next, %up ]
  %v.next = add i32 %v, 2
  %low = and i32 %v.next, 3
  %again = icmp ne i32 %low, 0
  br i1 %again, label %up, label %c
c:
  %z = phi i32 [ 7, %entry ], [ %v.next, %over ]
  %z.next = add i32 %z, %start
  %more = icmp ult i32 %z.next, 500
  br i1 %more, label %a, label %end
end:
  ret i32 %z.next
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %start = call i32 @in(i32 %i)
  %result = call i32 @walk(i32 %start)
  call void @out(i32 %i, i32 %result)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

define internal i32 @in(i32 %index) {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %index)
  %value = load i32, ptr %at
  ret i32 %value
}

define internal void @out(i32 %index, i32 %value) {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %index)
  store i32 %value, ptr %at
  ret void
}

declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)
declare ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0), i32)

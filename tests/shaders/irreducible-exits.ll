; A cycle with two entries inside a loop. It is left for the loop's header and for the code after the loop, where values
; from inside it are used.
target triple = "dxil-pc-shadermodel6.2-compute"

define internal i32 @walk(i32 %start) {
entry:
  br label %outer
outer:
  %x = phi i32 [ %start, %entry ], [ %a.next, %a ]
  %is.odd = trunc i32 %x to i1
  br i1 %is.odd, label %a, label %b
a:
  %a.value = phi i32 [ %x, %outer ], [ %b.next, %b ]
  %a.next = add i32 %a.value, 5
  %rest = urem i32 %a.next, 7
  %restarts = icmp ult i32 %rest, 2
  br i1 %restarts, label %outer, label %b
b:
  %b.value = phi i32 [ %x, %outer ], [ %a.next, %a ]
  %b.next = mul i32 %b.value, 3
  %more = icmp ult i32 %b.next, 5000
  br i1 %more, label %a, label %end
end:
  %result = add i32 %b.next, %x
  ret i32 %result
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

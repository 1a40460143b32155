; Integers of 1, 5, 8, 16, 33 and 40 bits, from words whose upper bits are set: wrapping, signs, a switch, a phi, floats.
target triple = "dxil-pc-shadermodel6.2-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %x = call i32 @in(i32 0)
  %y = call i32 @in(i32 1)
  %n = call i32 @in(i32 2)
  %a = trunc i32 %x to i8
  %b = trunc i32 %y to i8
  %quotient = sdiv i8 %a, %b
  %r0 = sext i8 %quotient to i32
  call void @out(i32 0, i32 %r0)
  %product = mul i8 %a, %b
  %rest = urem i8 %product, -56
  %r1 = zext i8 %rest to i32
  call void @out(i32 1, i32 %r1)
  %short = trunc i32 %x to i16
  %real = sitofp i16 %short to float
  %third = fdiv float %real, 64.0
  %back = fptosi float %third to i8
  %r2 = zext i8 %back to i32
  call void @out(i32 2, i32 %r2)
  %wide = sext i32 %x to i40
  %raised = shl i40 %wide, 9
  %lowered = ashr i40 %raised, 20
  %r3 = trunc i40 %lowered to i32
  call void @out(i32 3, i32 %r3)
  %less = add i32 %n, -1
  %n33 = zext i32 %n to i33
  %less33 = zext i32 %less to i33
  %twice = mul i33 %n33, %less33
  %sum = lshr i33 %twice, 1
  %r4 = trunc i33 %sum to i32
  call void @out(i32 4, i32 %r4)
  %clear = trunc i32 %x to i1
  %set = trunc i32 %y to i1
  %bit = sub i1 %clear, %set
  %is.less = icmp slt i1 %bit, %clear
  %r5 = sext i1 %is.less to i32
  call void @out(i32 5, i32 %r5)
  %step = trunc i32 %y to i5
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %count.next, %loop ]
  %state = phi i5 [ 0, %entry ], [ %state.next, %loop ]
  %count.next = add i32 %count, 1
  %state.next = add i5 %state, %step
  switch i5 %state.next, label %loop [ i5 -1, label %end ]
end:
  call void @out(i32 6, i32 %count.next)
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

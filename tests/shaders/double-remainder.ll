; frem on doubles, for pairs of floats: 7.5 % 2, -7.5 % -2, 1e30 % 7, 1 % 3, -4 % 2, 5 % inf, and two that give NaN, written as 1.
target triple = "dxil-pc-shadermodel6.2-compute"

define internal double @operand(i32 %index) {
  %bits = call i32 @in(i32 %index)
  %single = bitcast i32 %bits to float
  %double = fpext float %single to double
  ret double %double
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %first = mul i32 %i, 2
  %second = add i32 %first, 1
  %x = call double @operand(i32 %first)
  %y = call double @operand(i32 %second)
  %rest = frem double %x, %y
  %is.nan = fcmp uno double %rest, 0.0
  %single = fptrunc double %rest to float
  %bits = bitcast float %single to i32
  %result = select i1 %is.nan, i32 1, i32 %bits
  call void @out(i32 %i, i32 %result)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 8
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

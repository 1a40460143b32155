; What the validator refuses, on paths that are never taken, beside a frozen poison and a `byval` copy that are used.
target triple = "dxil-pc-shadermodel6.2-compute"

@table = internal global [2 x i32] [i32 10, i32 20]

define internal i32 @spoil(ptr byval([2 x i32]) %copy, i32 %index) {
  store i32 1, ptr %copy
  %at = getelementptr i32, ptr %copy, i32 %index
  %value = load i32, ptr %at
  ret i32 %value
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %x = call i32 @in(i32 0)
  switch i32 %x, label %never [ i32 0, label %spin  i32 1, label %divide  i32 2, label %outside  i32 3, label %end ]
never:
  unreachable
spin:
  call void @out(i32 0, i32 99)
  br label %spin
divide:
  %quotient = sdiv i32 %x, 0
  call void @out(i32 0, i32 %quotient)
  unreachable
outside:
  %far = load i32, ptr getelementptr (i32, ptr @table, i32 5)
  br label %end
end:
  %some = phi i32 [ poison, %entry ], [ %far, %outside ]
  %fixed = freeze i32 %some
  %mixed = xor i32 %fixed, %x
  %same = xor i32 %mixed, %fixed
  call void @out(i32 0, i32 %same)
  %index = and i32 %x, 1
  %second = call i32 @spoil(ptr byval([2 x i32]) @table, i32 %index)
  call void @out(i32 1, i32 %second)
  %first = load i32, ptr @table
  call void @out(i32 2, i32 %first)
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

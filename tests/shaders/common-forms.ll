; The instructions that DXC never writes keep their values when they are rewritten.
target triple = "dxil-pc-shadermodel6.2-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %a = call i32 @in(i32 0)
  %b = call i32 @in(i32 1)
  %two = call i32 @in(i32 2)
  %nan.bits = call i32 @in(i32 3)
  %nan = bitcast i32 %nan.bits to float
  %two.float = sitofp i32 %two to float

  %unsigned = call { i32, i32 } @llvm.dx.umul.i32(i32 %a, i32 %b)
  %unsigned.high = extractvalue { i32, i32 } %unsigned, 0
  call void @out(i32 0, i32 %unsigned.high)

  %unsigned.low = extractvalue { i32, i32 } %unsigned, 1
  call void @out(i32 1, i32 %unsigned.low)

  %mixed = call { i32, i32 } @llvm.dx.imul.i32(i32 %b, i32 %a)
  %mixed.high = extractvalue { i32, i32 } %mixed, 0
  call void @out(i32 2, i32 %mixed.high)

  %square = call { i32, i32 } @llvm.dx.imul.i32(i32 %a, i32 %a)
  %square.high = extractvalue { i32, i32 } %square, 0
  call void @out(i32 3, i32 %square.high)

  %is.odd = trunc i32 %two to i1
  %odd = select i1 %is.odd, i32 10, i32 20
  call void @out(i32 4, i32 %odd)

  %minus.one = fsub float 1.0, %two.float
  %set = fptosi float %minus.one to i1
  %back = sitofp i1 %set to float
  %back.bits = bitcast float %back to i32
  call void @out(i32 5, i32 %back.bits)

  %is.one = fcmp one float %nan, %two.float
  %one = zext i1 %is.one to i32
  call void @out(i32 6, i32 %one)

  %is.ueq = fcmp ueq float %nan, %two.float
  %ueq = zext i1 %is.ueq to i32
  call void @out(i32 7, i32 %ueq)

  %double = uitofp i32 %a to double
  %wide = bitcast double %double to i64
  %larger = add i64 %wide, 4194304
  %next = bitcast i64 %larger to double
  %next.word = fptoui double %next to i32
  call void @out(i32 8, i32 %next.word)

  switch i64 %wide, label %end [ i64 3726639104, label %low.word.alone  i64 4747734759136821248, label %whole ]
low.word.alone:
  call void @out(i32 9, i32 1)
  br label %end
whole:
  call void @out(i32 10, i32 1)
  br label %end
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

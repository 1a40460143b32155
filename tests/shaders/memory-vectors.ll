; Lanes picked at run time, bitcasts between shapes, vectors of bits in memory, and a struct in a loop.

target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %flags = alloca [8 x <4 x i1>]
  %two = call i32 @in(i32 0)
  %word = call i32 @in(i32 1)
  %bytes = bitcast i32 %word to <4 x i8>
  %changed = insertelement <4 x i8> %bytes, i8 -1, i32 %two
  %turned = shufflevector <4 x i8> %changed, <4 x i8> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %single = bitcast <4 x i8> %turned to <1 x i32>
  %r0 = extractelement <1 x i32> %single, i32 0
  call void @out(i32 0, i32 %r0)
  %is.odd = trunc <4 x i8> %changed to <4 x i1>
  %at = getelementptr <4 x i1>, ptr %flags, i32 %two
  store <4 x i1> %is.odd, ptr %at
  %at.2 = getelementptr <4 x i1>, ptr %flags, i32 2
  %again = load <4 x i1>, ptr %at.2
  %mask = bitcast <4 x i1> %again to i4
  %r1 = zext i4 %mask to i32
  call void @out(i32 1, i32 %r1)
  br label %loop

loop:
  %state = phi { i32, <2 x i32> } [ { i32 0, <2 x i32> <i32 1, i32 10> }, %entry ], [ %next, %loop ]
  %round = extractvalue { i32, <2 x i32> } %state, 0
  %pair = extractvalue { i32, <2 x i32> } %state, 1
  %later = add i32 %round, 1
  %tripled = mul <2 x i32> %pair, splat (i32 3)
  %counted = insertvalue { i32, <2 x i32> } %state, i32 %later, 0
  %next = insertvalue { i32, <2 x i32> } %counted, <2 x i32> %tripled, 1
  %is.done = icmp eq i32 %later, %two
  br i1 %is.done, label %end, label %loop

end:
  %r2 = extractelement <2 x i32> %tripled, i32 %round
  call void @out(i32 2, i32 %r2)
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

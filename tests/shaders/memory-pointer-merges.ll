; A pointer that walks backwards through an array, and pointers that choose among locals, tables and null.

target triple = "dxil-pc-shadermodel6.0-compute"

@odd = internal constant [3 x i32] [i32 1, i32 3, i32 5]
@even = internal constant [3 x i32] [i32 2, i32 4, i32 6]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %array = alloca [6 x i32]
  %spare = alloca i32
  %yes = call i32 @in(i32 0)
  %is.yes = icmp ne i32 %yes, 0
  %last = getelementptr i32, ptr %array, i32 5
  br label %fill

fill:
  %at = phi ptr [ %last, %entry ], [ %below, %fill ]
  %value = phi i32 [ %yes, %entry ], [ %double, %fill ]
  store i32 %value, ptr %at
  %double = shl i32 %value, 1
  %below = getelementptr i32, ptr %at, i32 -1
  %is.inside = icmp uge ptr %below, %array
  br i1 %is.inside, label %fill, label %choose

choose:
  store i32 9, ptr %spare
  %target = select i1 %is.yes, ptr %last, ptr %spare
  store i32 70, ptr %target
  %kept = load i32, ptr %spare
  call void @out(i32 0, i32 %kept)
  %changed = load i32, ptr %last
  call void @out(i32 1, i32 %changed)
  %table = select i1 %is.yes, ptr @odd, ptr @even
  %entry.1 = getelementptr i32, ptr %table, i32 %yes
  %odd = load i32, ptr %entry.1
  call void @out(i32 2, i32 %odd)
  %mixed = select i1 %is.yes, ptr %array, ptr @even
  %first = load i32, ptr %mixed
  call void @out(i32 3, i32 %first)
  %maybe = select i1 %is.yes, ptr null, ptr %array
  %is.null = icmp eq ptr %maybe, null
  %flag = zext i1 %is.null to i32
  call void @out(i32 4, i32 %flag)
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

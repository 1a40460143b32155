; A pointer is a field of a buffer, a word of another or a local. A second one walks through an array in a loop.

target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
entry:
  %local = alloca [3 x i32]
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %rows = call target("dx.RawBuffer", [3 x i32], 0, 0) @llvm.dx.resource.handlefrombinding.trows_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding.tr_(i32 0, i32 1, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 1, i32 0, ptr null)
  store [3 x i32] [i32 7, i32 8, i32 9], ptr %local
  %row = call ptr @llvm.dx.resource.getpointer.trows_(target("dx.RawBuffer", [3 x i32], 0, 0) %rows, i32 %id)
  %field = getelementptr i8, ptr %row, i32 8
  %word = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %in, i32 %id)
  %own = getelementptr i32, ptr %local, i32 %id
  %is.first = icmp eq i32 %id, 0
  %is.last = icmp eq i32 %id, 2
  %either = select i1 %is.first, ptr %field, ptr %word
  %any = select i1 %is.last, ptr %own, ptr %either
  %start = load i32, ptr %any
  %end = getelementptr i8, ptr %row, i32 12
  br label %loop

loop:
  %cursor = phi ptr [ %row, %entry ], [ %ahead, %loop ]
  %sum = phi i32 [ %start, %entry ], [ %added, %loop ]
  %item = load i32, ptr %cursor
  %added = add i32 %sum, %item
  %ahead = getelementptr i32, ptr %cursor, i32 1
  %finished = icmp eq ptr %ahead, %end
  br i1 %finished, label %done, label %loop

done:
  %to = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id)
  store i32 %added, ptr %to
  ret void
}

attributes #0 = { "hlsl.numthreads"="3,1,1" "hlsl.shader"="compute" }

; Each thread picks a buffer: an element of an array, or a binding of its own. Then the pair swaps round in a loop.

target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
entry:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %element = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 2, i32 %id, ptr null)
  %alone = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 2, i32 1, i32 0, ptr null)
  %spare = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 3, i32 1, i32 0, ptr null)
  %inside = icmp ult i32 %id, 2
  %picked = select i1 %inside, target("dx.RawBuffer", i32, 1, 0) %element, target("dx.RawBuffer", i32, 1, 0) %alone
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %this = phi target("dx.RawBuffer", i32, 1, 0) [ %picked, %entry ], [ %other, %loop ]
  %other = phi target("dx.RawBuffer", i32, 1, 0) [ %spare, %entry ], [ %this, %loop ]
  %count = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %this, i8 1)
  %next = add i32 %i, 1
  %tens = mul i32 %next, 10
  %value = add i32 %tens, %id
  %p = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %this, i32 %id)
  store i32 %value, ptr %p
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done

done:
  ret void
}

attributes #0 = { "hlsl.numthreads"="3,1,1" "hlsl.shader"="compute" }

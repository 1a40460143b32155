; A wave operation before a `break` sees only the lanes that leave in that round: directly, in a callee, and in a loop
; of its own. After the loop all lanes are back.
;
;   for (uint i = 0;; i++)
;     if (i == lane / 2) {
;       Out[lane] = WaveActiveSum(lane + 1);
;       Out[lane + 4] = count();
;       break;
;     }
;   for (uint i = 0;; i++)
;     if (i == lane % 2) {
;       for (uint j = 0; j < 2; j++) Out[lane + 8] += WaveActiveSum(lane + 1);
;       break;
;     }
;   Out[lane + 12] = count();
target triple = "dxil-pc-shadermodel6.0-compute"

define internal i32 @count() convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  %count = call i32 @llvm.dx.wave.active.countbits(i1 true) [ "convergencectrl"(token %entry) ]
  ret i32 %count
}

define internal void @add(i32 %row, i32 %value) {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %lane = call i32 @llvm.dx.thread.id(i32 0)
  %index = add i32 %row, %lane
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %index)
  %old = load i32, ptr %at
  %new = add i32 %old, %value
  store i32 %new, ptr %at
  ret void
}

define void @main() convergent "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
start:
  %entry = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.dx.thread.id(i32 0)
  %value = add i32 %lane, 1
  %pair = lshr i32 %lane, 1
  %parity = and i32 %lane, 1
  br label %first

first:
  %i = phi i32 [ 0, %start ], [ %i.next, %first ]
  %first.round = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %entry) ]
  %i.next = add i32 %i, 1
  %first.leaves = icmp eq i32 %i, %pair
  br i1 %first.leaves, label %first.break, label %first

first.break:
  %sum = call i32 @llvm.dx.wave.reduce.usum.i32(i32 %value) [ "convergencectrl"(token %first.round) ]
  %count = call i32 @count() [ "convergencectrl"(token %first.round) ]
  call void @add(i32 0, i32 %sum)
  call void @add(i32 4, i32 %count)
  br label %second

second:
  %k = phi i32 [ 0, %first.break ], [ %k.next, %second ]
  %second.round = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %entry) ]
  %k.next = add i32 %k, 1
  %second.leaves = icmp eq i32 %k, %parity
  br i1 %second.leaves, label %inner, label %second

inner:
  %j = phi i32 [ 0, %second ], [ %j.next, %inner ]
  %inner.round = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %second.round) ]
  %inner.sum = call i32 @llvm.dx.wave.reduce.usum.i32(i32 %value) [ "convergencectrl"(token %inner.round) ]
  call void @add(i32 8, i32 %inner.sum)
  %j.next = add i32 %j, 1
  %inner.leaves = icmp eq i32 %j.next, 2
  br i1 %inner.leaves, label %end, label %inner

end:
  %all = call i32 @count() [ "convergencectrl"(token %entry) ]
  call void @add(i32 12, i32 %all)
  ret void
}

declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()
declare i32 @llvm.dx.thread.id(i32)
declare i32 @llvm.dx.wave.active.countbits(i1)
declare i32 @llvm.dx.wave.reduce.usum.i32(i32)
declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)
declare ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0), i32)

; A load is reused past a store to other memory, but not past a loop that may wait for it. A stored
; value is forwarded, and an overwritten one is not stored. A wave operation is never merged.
; RUN: opt --passes gvn,dse %s
@shared = addrspace(3) global i32 undef
declare i32 @llvm.dx.wave.reduce.sum.i32(i32)
declare void @use(i32, i32, i32, i32, i32, i32, ptr)

define void @f(i32 %n, i1 %c) {
entry:
  %local = alloca i32
  %sum = call i32 @llvm.dx.wave.reduce.sum.i32(i32 %n)
  %first = load i32, ptr addrspace(3) @shared
  store i32 0, ptr %local
  store i32 %n, ptr %local
  br i1 %c, label %then, label %end
then:
  %reused = load i32, ptr addrspace(3) @shared
  %forwarded = load i32, ptr %local
  br label %wait
wait:
  %fresh = load i32, ptr addrspace(3) @shared
  %is_set = icmp ne i32 %fresh, 0
  br i1 %is_set, label %done, label %wait
done:
  %fewer = call i32 @llvm.dx.wave.reduce.sum.i32(i32 %n)
  %known = select i1 %c, i32 1, i32 2
  call void @use(i32 %first, i32 %reused, i32 %forwarded, i32 %sum, i32 %fewer, i32 %known, ptr %local)
  br label %end
end:
  ret void
}

; A fill past the limit is refused.
; RUN: not opt --passes dxil-mem-intrinsics %s

define void @f(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 -1, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

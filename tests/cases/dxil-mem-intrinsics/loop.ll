; A long array is filled in a loop over its elements.
; RUN: opt --passes dxil-mem-intrinsics %s

define void @f() {
  %a = alloca { i32, [100 x { float, i32 }] }
  call void @llvm.memset.p0.i32(ptr align 4 %a, i8 0, i32 804, i1 false)
  ret void
}

declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

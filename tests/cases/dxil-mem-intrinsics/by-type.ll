; Copies go by fields: a cbuffer's padding is skipped, a local's is copied, and an i64 of two floats splits.
; RUN: opt --passes dxil-mem-intrinsics %s

%Constants = type <{ float, target("dx.Padding", 12), <2 x i32> }>

define void @from_cbuffer(target("dx.CBuffer", %Constants) %handle, ptr %to) {
  %from = call ptr addrspace(2) @llvm.dx.resource.getbasepointer(target("dx.CBuffer", %Constants) %handle)
  call void @llvm.memcpy.p0.p2.i32(ptr align 4 %to, ptr addrspace(2) align 4 %from, i32 24, i1 false)
  ret void
}

define void @from_local(ptr %to) {
  %from = alloca { half, float }
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %to, ptr align 4 %from, i32 8, i1 false)
  ret void
}

define void @as_integer(ptr %to) {
  %from = alloca { float, float }
  %bits = load i64, ptr %from, align 4
  store float 0.0, ptr %from
  store i64 %bits, ptr %to, align 4
  ret void
}

declare ptr addrspace(2) @llvm.dx.resource.getbasepointer(target("dx.CBuffer", %Constants))
declare void @llvm.memcpy.p0.p2.i32(ptr, ptr addrspace(2), i32, i1)
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)

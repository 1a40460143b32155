; An intrinsic goes once its calls have, so nothing may hold its address.
; RUN: not opt --passes dxil-resource-access %s
target triple = "dxil-pc-shadermodel6.6-library"

@pointer = global ptr @llvm.dx.resource.getpointer

declare ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0), i32)

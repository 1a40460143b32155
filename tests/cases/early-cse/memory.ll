; A read is reused up to a write or a meeting of paths. Handles and cbuffer rows are reused past both.
; RUN: opt --passes early-cse %s
target triple = "dxil-pc-shadermodel6.2-compute"

%dx.types.Handle = type { ptr }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }

define void @f(ptr %p, i1 %c) {
entry:
  %handle = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %handle, i32 1)
  %first = load i32, ptr %p
  br i1 %c, label %then, label %join
then:
  %reused = load i32, ptr %p
  store i32 %reused, ptr %p
  %after.write = load i32, ptr %p
  br label %join
join:
  %after.meeting = load i32, ptr %p
  %handle.again = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %row.again = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %handle.again, i32 1)
  %x = extractvalue %dx.types.CBufRet.i32 %row.again, 0
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)

; Atomic operations need groupshared memory.
; RUN: not opt --passes dxil-flatten-arrays %s

define void @f() {
  %a = alloca i32
  %old = atomicrmw add ptr %a, i32 1 monotonic
  ret void
}

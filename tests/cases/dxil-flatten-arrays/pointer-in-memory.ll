; DXIL has no memory of pointers.
; RUN: not opt --passes dxil-flatten-arrays %s

@p = internal global ptr null

define ptr @f() {
  %r = load ptr, ptr @p
  ret ptr %r
}

; The scalars are counted before any is made, over all functions. The error is where they pass the limit.
; RUN: not opt --passes scalarizer %s

define void @f(ptr %p) {
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  ret void
}
define void @g(ptr %p) {
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  load [65536 x i8], ptr %p
  ret void
}

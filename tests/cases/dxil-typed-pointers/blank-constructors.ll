; An empty list goes, and so does a record without a function. A record's data may be a function too.
; RUN: compile %s -o - | disassemble - | grep global_
target triple = "dxil-pc-shadermodel6.6-library"

@llvm.global_ctors = appending global [0 x { i32, ptr, ptr }] zeroinitializer
@llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 1, ptr null, ptr null },
  { i32, ptr, ptr } { i32 2, ptr @stop, ptr @stop }
]

define void @stop() {
  ret void
}

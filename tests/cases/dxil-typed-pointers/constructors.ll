; A library keeps a constructor that has work to do, in LLVM 3.7's form.
; RUN: compile %s -o - | disassemble - | grep global_ctors
target triple = "dxil-pc-shadermodel6.6-library"

@count = internal global i32 0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]

define internal void @start() {
  store i32 7, ptr @count
  ret void
}

define i32 @next() {
  %old = load i32, ptr @count
  %new = add i32 %old, 1
  store i32 %new, ptr @count
  ret i32 %old
}

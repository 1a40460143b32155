; Only what the entry reaches stays, through calls, constant expressions and initializers.
; RUN: opt --passes globaldce %s
target triple = "dxil-pc-shadermodel6.2-compute"

@table = internal constant [2 x i32] [i32 1, i32 2]
@address = internal constant ptr getelementptr (i8, ptr @table, i32 4)
@only.listed = internal global i32 0
@only.in.metadata = external addrspace(3) global i32
@only.in.dead.code = global i32 0
@llvm.compiler.used = appending global [1 x ptr] [ptr @only.listed], section "llvm.metadata"

define internal void @dead() {
  store i32 1, ptr @only.in.dead.code
  call void @dead()
  ret void
}

define linkonce_odr void @unused.inline.function() {
  ret void
}

define internal void @main() "hlsl.shader"="compute" {
  %pointer = load ptr, ptr @address
  call void @called(ptr %pointer)
  ret void
}

declare void @called(ptr)
declare void @uncalled()

!notes = !{!0}
!0 = !{ptr addrspace(3) @only.in.metadata}

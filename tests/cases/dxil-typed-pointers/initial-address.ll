; A global that holds a pointer holds an `i8*`, so the address that it starts with is cast.
; RUN: opt --passes dxil-typed-pointers %s

@data = internal addrspace(3) global [2 x i32] undef
@whole = internal global ptr addrspace(3) @data
@inner = internal global ptr addrspace(3) getelementptr ([2 x i32], ptr addrspace(3) @data, i32 0, i32 1)
@code = internal global ptr @f
@itself = internal global ptr @itself
@list = internal global [2 x ptr] [ptr @f, ptr null]
@nothing = internal global ptr null

define void @f() {
  ret void
}

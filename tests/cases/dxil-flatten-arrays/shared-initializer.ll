; Only a compute entry can store the initial value of groupshared memory.
; RUN: not opt --passes dxil-flatten-arrays %s

@count = addrspace(3) global i32 5

define i32 @f() {
  %r = load i32, ptr addrspace(3) @count
  ret i32 %r
}

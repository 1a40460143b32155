; One pointer cannot reach both kinds of memory.
; RUN: not opt --passes dxil-flatten-arrays %s

@g = external addrspace(3) global i32

define i32 @f(i1 %c) {
  %a = alloca i32
  %p = select i1 %c, ptr %a, ptr addrspacecast (ptr addrspace(3) @g to ptr)
  %r = load i32, ptr %p
  ret i32 %r
}

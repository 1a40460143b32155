; RUN: opt --passes dxil-common-forms %s
target triple = "dxil-pc-shadermodel6.6-library"

@shared = addrspace(3) global i32 undef

define float @bits(float %x, i64 %wide) {
  %converted = fptosi float %x to i1
  %low = trunc i64 %wide to i1
  %same = icmp eq i1 %converted, %low
  %signed = sitofp i1 %same to float
  ret float %signed
}

define i1 @predicates(float %x, float %y) {
  %one = fcmp one float %x, %y
  %ueq = fcmp fast ueq float %x, %y
  %both = and i1 %one, %ueq
  ret i1 %both
}

define double @words(double %x) {
  %bits = bitcast double %x to i64
  %next = add i64 %bits, 1
  %y = bitcast i64 %next to double
  ret double %y
}

define void @switches(i64 %x, i32 %y) {
entry:
  switch i64 %x, label %end [ i64 4294967296, label %single  i64 0, label %atomics ]
single:
  switch i32 %y, label %end [ i32 7, label %atomics ]
atomics:
  %old = atomicrmw add ptr addrspace(3) @shared, i32 1 syncscope("workgroup") monotonic
  %pair = cmpxchg weak ptr addrspace(3) @shared, i32 1, i32 2 acquire monotonic
  br label %end
end:
  ret void
}

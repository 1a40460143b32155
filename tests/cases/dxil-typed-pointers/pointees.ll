; Variables, GEPs and parameters get pointees, a no-op cast goes, and an index outside its array becomes 0.
; RUN: opt --passes dxil-typed-pointers %s

@shared = external addrspace(3) global [4 x i32]

define void @f(ptr %out, i32 %i) {
  %local = alloca [2 x float]
  %at = getelementptr [2 x float], ptr %local, i32 0, i32 7
  %value = load float, ptr %at
  %same = bitcast ptr %out to ptr
  store float %value, ptr %same
  store i32 %i, ptr %out
  store i32 %i, ptr addrspace(3) getelementptr ([4 x i32], ptr addrspace(3) @shared, i32 0, i32 3)
  call void @g(ptr %local)
  ret void
}

declare void @g(ptr)

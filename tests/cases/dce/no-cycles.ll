; Without a cycle or a variable, whole chains go from their unused end, across blocks. What a write needs stays.
; RUN: opt --passes dce %s
target triple = "dxil-pc-shadermodel6.2-compute"

define void @f(i32 %n, i1 %c, ptr %p) {
entry:
  %shared = add i32 %n, 1
  %read = load i32, ptr %p
  %twice = mul i32 %read, %read
  br i1 %c, label %then, label %end
then:
  %sum = add i32 %twice, %shared
  %volatile = load volatile i32, ptr %p
  br label %end
end:
  %unused = phi i32 [ %twice, %entry ], [ %sum, %then ]
  store i32 %shared, ptr %p
  ret void
}

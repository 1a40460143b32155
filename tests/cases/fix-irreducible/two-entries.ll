; The entries share one hub, and one phi in it. The back edge of `b` to itself stays.
; RUN: opt --passes fix-irreducible %s
target triple = "dxil-pc-shadermodel6.2-compute"

define i32 @f(i1 %c, i32 %n) {
entry:
  br i1 %c, label %a, label %b
a:
  %x = phi i32 [ 1, %entry ], [ %y.next, %b ]
  %x.next = mul i32 %x, 3
  br label %b
b:
  %y = phi i32 [ 2, %entry ], [ %x.next, %a ], [ %y.next, %b ]
  %y.next = add i32 %y, 1
  switch i32 %y, label %a [ i32 5, label %b  i32 9, label %end ]
end:
  ret i32 %y
}

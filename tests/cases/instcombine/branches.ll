; One run follows constants through branches, and past a loop that is never entered. It gives 20.
; RUN: opt --passes instcombine,dce %s
target triple = "dxil-pc-shadermodel6.2-compute"

define i32 @f(i32 %n) {
entry:
  br i1 false, label %loop, label %first
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %first
first:
  %x = phi i32 [ 2, %entry ], [ %next, %loop ]
  switch i32 %x, label %end [ i32 2, label %two  i32 3, label %end ]
two:
  %y = mul i32 %x, 10
  br label %end
end:
  %r = phi i32 [ 0, %first ], [ %y, %two ], [ 0, %first ]
  ret i32 %r
}

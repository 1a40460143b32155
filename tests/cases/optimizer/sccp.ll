; A constant goes round a loop. A sine is folded only if it is not precise.
; RUN: opt --passes sccp %s
declare float @llvm.sin.f32(float)
declare float @llvm.exp2.f32(float)

define float @f(i1 %again) {
entry:
  br label %loop
loop:
  %x = phi float [ 3.0, %entry ], [ %y, %latch ]
  %differs = fcmp une float %x, 3.0
  br i1 %differs, label %change, label %latch
change:
  br label %latch
latch:
  %y = phi float [ 5.0, %change ], [ %x, %loop ]
  br i1 %again, label %loop, label %end
end:
  %eight = call fast float @llvm.exp2.f32(float %y)
  %precise = call float @llvm.sin.f32(float %eight)
  ret float %precise
}

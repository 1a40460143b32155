; A hinted branch, a wave operation, a division, and the latch where lanes meet all stay as they are.
; RUN: opt --passes simplifycfg %s
target triple = "dxil-pc-shadermodel6.2-compute"

define i32 @f(i1 %c, i32 %x) {
entry:
  br i1 %c, label %hinted, label %header, !hlsl.controlflow.hint !0
hinted:
  %y = add i32 %x, 1
  br label %header
header:
  %i = phi i32 [ %x, %entry ], [ %y, %hinted ], [ %j, %latch ]
  br i1 %c, label %wave, label %middle
wave:
  %sum = call i32 @llvm.dx.wave.reduce.sum.i32(i32 %i)
  br label %middle
middle:
  %j = phi i32 [ %sum, %wave ], [ %i, %header ]
  switch i32 %j, label %latch [ i32 1, label %latch  i32 2, label %after ]
latch:
  br label %header
after:
  br i1 %c, label %divide, label %end
divide:
  %q = udiv i32 %j, %x
  br label %end
end:
  %r = phi i32 [ %q, %divide ], [ 0, %after ]
  ret i32 %r
}

define i32 @hint(i1 %c) {
entry:
  br i1 %c, label %then, label %end, !hlsl.controlflow.hint !0
then:
  br label %end
end:
  %r = phi i32 [ 1, %then ], [ 2, %entry ]
  ret i32 %r
}

define void @unrolled(i1 %c) {
entry:
  br label %header
header:
  br i1 %c, label %latch, label %end
latch:
  br label %header, !llvm.loop !1
end:
  ret void
}

declare i32 @llvm.dx.wave.reduce.sum.i32(i32)

!0 = !{!"hlsl.controlflow.hint", i32 1}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.full"}

; Equal values merge where one dominates the other, and keep only the flags that both have.
; RUN: opt --passes early-cse %s
target triple = "dxil-pc-shadermodel6.2-compute"

define void @f(i32 %x, i32 %y, i1 %c, float %z) {
entry:
  %a = add nsw i32 %x, %y
  %same = add i32 %y, %x
  %difference = sub i32 %x, %y
  %reversed = sub i32 %y, %x
  %loose = fmul float %z, %z
  %precise = fmul float %z, %z, !dx.precise !0
  br i1 %c, label %then, label %join
then:
  %inner = mul i32 %a, %same
  %inner.again = mul i32 %same, %a
  call void @use(i32 %inner, i32 %inner.again)
  br label %join
join:
  %outer = mul i32 %a, %a
  %wave = call i32 @llvm.dx.wave.reduce.sum.i32(i32 %outer)
  %wave.again = call i32 @llvm.dx.wave.reduce.sum.i32(i32 %outer)
  call void @use(i32 %wave, i32 %wave.again)
  ret void
}

declare void @use(i32, i32)
declare i32 @llvm.dx.wave.reduce.sum.i32(i32)

!0 = !{i32 1}

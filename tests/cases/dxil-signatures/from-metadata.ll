; LLVM 24's form. UV shares a row with FOG. The target's x depends on both rows of WEIGHT (scalars 0 and 4) and on
; ROW (12); its y on UV.y (9) through memory, on ROW, and on FOG (10) through the branch.
; RUN: compile %s --emit ll -o - --inputs IGNORED | grep call "x i32" "i8 "
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
entry:
  %memory = alloca [4 x float], align 4
  %row = call i32 @llvm.dx.load.input.i32(i32 3, i32 0, i8 0, i32 poison)
  %weight = call <3 x float> @llvm.dx.load.input.v3f32(i32 0, i32 %row, i8 0, i32 poison)
  %x = extractelement <3 x float> %weight, i32 0
  call void @llvm.dx.store.output.f32(i32 0, i32 0, i8 0, float %x)
  %v = call float @llvm.dx.load.input.f32(i32 1, i32 0, i8 1, i32 poison)
  store float 0.0, ptr %memory, align 4
  %slot = getelementptr [4 x float], ptr %memory, i32 0, i32 %row
  store float %v, ptr %slot, align 4
  %fog = call float @llvm.dx.load.input.f32(i32 2, i32 0, i8 0, i32 poison)
  %thick = fcmp ogt float %fog, 0.5
  br i1 %thick, label %write, label %done

write:
  %y = load float, ptr %memory, align 4
  call void @llvm.dx.store.output.f32(i32 0, i32 0, i8 1, float %y)
  br label %done

done:
  ret void
}

declare i32 @llvm.dx.load.input.i32(i32, i32, i8, i32)
declare float @llvm.dx.load.input.f32(i32, i32, i8, i32)
declare <3 x float> @llvm.dx.load.input.v3f32(i32, i32, i8, i32)
declare void @llvm.dx.store.output.f32(i32, i32, i8, float)

!dx.valver = !{!0}
!dx.semantic.signatures = !{!1}
!0 = !{i32 1, i32 8}
!1 = !{ptr @main, !{!3, !4, !5, !6}, !{!7}}
!2 = !{i32 0}
!3 = !{i32 0, !"WEIGHT", i32 9, i32 0, !{i32 0, i32 1}, i32 3, i32 2, i8 3, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!4 = !{i32 1, !"UV", i32 9, i32 0, !2, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!5 = !{i32 2, !"FOG", i32 9, i32 0, !2, i32 2, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!6 = !{i32 3, !"ROW", i32 4, i32 0, !2, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!7 = !{i32 0, !"SV_TARGET", i32 9, i32 16, !{i32 1}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}

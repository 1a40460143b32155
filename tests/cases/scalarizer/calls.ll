; An elementwise intrinsic splits. Other calls and the return get whole values.
; RUN: opt --passes scalarizer %s

define <2 x float> @f(<2 x float> %a, i64 %i, ptr %p) {
  %b = load <2 x float>, ptr %p
  %sum = fadd fast <2 x float> %a, %b
  %sine = call <2 x float> @llvm.sin.v2f32(<2 x float> %sum)
  %both = call { <2 x float>, i32 } @g(<2 x float> %sine)
  %vector = extractvalue { <2 x float>, i32 } %both, 0
  %lane = extractelement <2 x float> %vector, i64 %i
  %r = insertelement <2 x float> %sum, float %lane, i32 0
  ret <2 x float> %r
}

declare <2 x float> @llvm.sin.v2f32(<2 x float>)
declare { <2 x float>, i32 } @g(<2 x float>)

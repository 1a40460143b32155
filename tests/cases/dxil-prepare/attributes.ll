; Only LLVM 3.7's keywords and DXIL's two strings stay. Strings on parameters and calls are not touched.
; RUN: opt --passes dxil-prepare %s
target triple = "dxil-pc-shadermodel6.3-library"

define noundef signext i16 @f(ptr noalias noundef nonnull captures(none) align 4 dereferenceable(8) "mine" %p, float nofpclass(nan) %x) #0 {
  %r = call noundef signext i16 @g(float noundef inreg %x) #2
  ret i16 %r
}

declare signext i16 @g(float inreg) #1

attributes #0 = { convergent mustprogress nofree noinline norecurse nosync nounwind willreturn "exp-feature"="on" "fp32-denorm-mode"="ftz" "hlsl.export" "no-trapping-math"="true" "waveops-include-helper-lanes" }
attributes #1 = { nocallback nounwind speculatable memory(none) }
attributes #2 = { nounwind willreturn "on-the-call" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 8}

; What clang makes for -T rootsig_1_1.
; RUN: compile %s -o - | inspect - | grep "Root signature" RootFlags CBV StaticSampler
target triple = "dxilv1.1-unknown-shadermodel1.1-rootsignature"

!dx.rootsignatures = !{!0}
!0 = !{null, !{!{!"RootCBV", i32 0, i32 0, i32 0, i32 4}}, i32 2}

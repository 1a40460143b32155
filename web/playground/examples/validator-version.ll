target triple = "dxilv1.0-unknown-shadermodel6.0-compute"

define void @main() #0 {
entry:
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

!llvm.module.flags = !{!0}

!0 = !{i32 6, !"dx.valver", !1}
!1 = !{i32 1, i32 5}

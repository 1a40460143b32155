; `optnone` still sets the flag that turns optimization off. Neither it nor the module flags reach the output.
; RUN: compile -S %s -o - | grep attributes llvm.module.flags i64
target triple = "dxil-pc-shadermodel6.2-compute"

define void @main() convergent noinline optnone memory(none) "fp32-denorm-mode"="ftz" "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"wchar_size", i32 4}

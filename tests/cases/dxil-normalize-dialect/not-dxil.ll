; A module for another target.
; RUN: not compile %s -o -

target triple = "x86_64-pc-linux-gnu"

define void @main() #0 {
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

; A library keeps what is visible.
; RUN: opt --passes dxil-finalize-linkage %s | grep define

target triple = "dxil-pc-shadermodel6.6-library"

define void @exported() {
  ret void
}

define hidden void @helper() {
  ret void
}

define hidden void @unused() {
  ret void
}

define void @main() #0 {
  call void @helper()
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

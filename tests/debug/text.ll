; Text without debug information is its own source.
target triple = "dxil-pc-shadermodel6.0-compute"

define internal void @put(i32 %index) {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %index)
  store i32 1, ptr %place
  ret void
}

define void @main() "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" {
  call void @put(i32 0)
  call void @put(i32 1)
  ret void
}

; RUN: -O3
; STORE: text.ll:7 < text.ll:12
; STORE: text.ll:7 < text.ll:13

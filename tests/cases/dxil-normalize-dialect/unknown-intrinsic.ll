; A slip in a name gets the nearest one, and a known name with other types is told apart.
; RUN: not compile %s -o -

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %a = call i32 @llvm.dx.thred.id(i32 0)
  %b = call i32 @llvm.sin.i32(i32 %a)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

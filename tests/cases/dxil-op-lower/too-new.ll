; The error names the shader model that is needed.
; RUN: not opt --passes dxil-op-lower %s

target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() #0 {
  %sum = call i32 @llvm.dx.dot4add.u8packed(i32 0, i32 1, i32 2)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

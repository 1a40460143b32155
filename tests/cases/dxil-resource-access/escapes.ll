; A pointer into a buffer is no number.
; RUN: not opt --passes dxil-resource-access %s

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %h, i32 0)
  %address = ptrtoint ptr %p to i32
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

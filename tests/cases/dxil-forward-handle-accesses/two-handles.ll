; Which of them a load would get is not known.
; RUN: not opt --passes dxil-forward-handle-accesses %s

target triple = "dxil-pc-shadermodel6.6-compute"

@h = global target("dx.RawBuffer", i32, 1, 0) poison

define void @main() #0 {
  %a = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %a, ptr @h
  %b = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 1, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %b, ptr @h
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

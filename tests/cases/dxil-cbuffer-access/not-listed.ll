; Nothing says which cbuffer the global is in.
; RUN: not compile %s -o -

target triple = "dxil-pc-shadermodel6.6-compute"

%C = type <{ float, target("dx.Padding", 12), <4 x float> }>

@C.cb = global target("dx.CBuffer", %C) poison
@tint = external addrspace(2) global <4 x float>

define void @main() #0 {
  %cb = call target("dx.CBuffer", %C) @llvm.dx.resource.handlefrombinding.tc_(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %C) %cb, ptr @C.cb
  %green = load float, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @tint, i32 4)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

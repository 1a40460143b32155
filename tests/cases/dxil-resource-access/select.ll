; Elements of one array need no branch: the index is selected, and marked as not uniform.
; RUN: opt --passes dxil-resource-access,dce %s

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %first = call i1 @llvm.dx.wave.is.first.lane()
  %a = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 4, i32 1, ptr null)
  %b = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 4, i32 3, ptr null)
  %h = select i1 %first, target("dx.RawBuffer", i32, 1, 0) %a, target("dx.RawBuffer", i32, 1, 0) %b
  %p = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %h, i32 0)
  store i32 1, ptr %p
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

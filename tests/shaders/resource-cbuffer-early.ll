; Clang runs a static's initializer, which reads a cbuffer, before it binds that cbuffer.
target triple = "dxil-pc-shadermodel6.0-compute"

%Globals = type <{ i32 }>

@Globals.cb = internal global target("dx.CBuffer", %Globals) poison
@seed = external addrspace(2) global i32

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %early = load i32, ptr addrspace(2) @seed
  %globals = call target("dx.CBuffer", %Globals) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s_Globalsst(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %Globals) %globals, ptr @Globals.cb
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_1_0t(i32 0, i32 0, i32 1, i32 0, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %early, ptr %place
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @Globals.cb, ptr addrspace(2) @seed}

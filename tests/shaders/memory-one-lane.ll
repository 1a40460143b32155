; Four threads each write their own lane of one vector, as clang 21 spells it. The last store has a write before it.
target triple = "dxil-pc-shadermodel6.2-compute"

@shared = addrspace(3) global <4 x i32> poison

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %raw = call target("dx.RawBuffer", <4 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v4i32_1_0t(i32 0, i32 0, i32 1, i32 0, ptr null)
  %typed = call target("dx.TypedBuffer", <4 x i32>, 1, 0, 1) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_v4i32_1_0_1t(i32 0, i32 1, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id.in.group(i32 0)
  %mark = add i32 %id, 10

  %s0 = load <4 x i32>, ptr addrspace(3) @shared
  %s1 = insertelement <4 x i32> %s0, i32 %mark, i32 %id
  store <4 x i32> %s1, ptr addrspace(3) @shared
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %all = load <4 x i32>, ptr addrspace(3) @shared
  %first = call ptr @llvm.dx.resource.getpointer.tdx.RawBuffer_v4i32_1_0t(target("dx.RawBuffer", <4 x i32>, 1, 0) %raw, i32 0)
  store <4 x i32> %all, ptr %first

  %second = call ptr @llvm.dx.resource.getpointer.tdx.RawBuffer_v4i32_1_0t(target("dx.RawBuffer", <4 x i32>, 1, 0) %raw, i32 1)
  %r0 = load <4 x i32>, ptr %second
  %back = sub i32 3, %id
  %r1 = insertelement <4 x i32> %r0, i32 %mark, i32 %back
  store <4 x i32> %r1, ptr %second

  %own = call ptr @llvm.dx.resource.getpointer.tdx.TypedBuffer_v4i32_1_0_1t(target("dx.TypedBuffer", <4 x i32>, 1, 0, 1) %typed, i32 %id)
  %t0 = load <4 x i32>, ptr %own
  %t1 = insertelement <4 x i32> %t0, i32 %mark, i32 %id
  store <4 x i32> %t1, ptr %own

  %u0 = load <4 x i32>, ptr %own
  store <4 x i32> splat (i32 7), ptr %own
  %u1 = insertelement <4 x i32> %u0, i32 5, i32 %back
  store <4 x i32> %u1, ptr %own
  ret void
}

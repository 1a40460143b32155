; Clang 21 addresses a cbuffer as if it were packed. Each word of this one holds its own index.
;
;   struct Item { int key; int parts[2]; };
;   cbuffer C { int first; Item items[2]; int2 pairs[2]; };

target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.0-compute"

%Item = type <{ i32, [2 x i32] }>
%C = type <{ i32, [2 x target("dx.Layout", %Item, 36, 0, 16)], [2 x <2 x i32>] }>

@C.cb = global target("dx.CBuffer", target("dx.Layout", %C, 136, 0, 16, 112)) poison
@items = external addrspace(2) global [2 x target("dx.Layout", %Item, 36, 0, 16)]
@pairs = external addrspace(2) global [2 x <2 x i32>]

define void @main() #0 {
  %cb = call target("dx.CBuffer", target("dx.Layout", %C, 136, 0, 16, 112)) @llvm.dx.resource.handlefrombinding.tc_(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", target("dx.Layout", %C, 136, 0, 16, 112)) %cb, ptr @C.cb
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding.tr_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from.one = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %in, i32 0)
  %one = load i32, ptr %from.one
  %from.twelve = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %in, i32 1)
  %twelve = load i32, ptr %from.twelve
  %p = getelementptr [2 x target("dx.Layout", %Item, 36, 0, 16)], ptr addrspace(2) @items, i32 0, i32 %one
  %key = load i32, ptr addrspace(2) %p
  %q = getelementptr %Item, ptr addrspace(2) %p, i32 0, i32 1, i32 %one
  %part = load i32, ptr addrspace(2) %q
  %both = load i64, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @items, i32 4)
  %low = trunc i64 %both to i32
  %shifted = lshr i64 %both, 32
  %high = trunc i64 %shifted to i32
  %r = getelementptr i8, ptr addrspace(2) @pairs, i32 %twelve
  %lane = load i32, ptr addrspace(2) %r
  %to.key = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %key, ptr %to.key
  %to.part = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %part, ptr %to.part
  %to.low = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 2)
  store i32 %low, ptr %to.low
  %to.high = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 3)
  store i32 %high, ptr %to.high
  %to.lane = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 4)
  store i32 %lane, ptr %to.lane
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

!hlsl.cbs = !{!0}
!0 = !{ptr @C.cb, null, ptr addrspace(2) @items, ptr addrspace(2) @pairs}

!llvm.ident = !{!90}
!90 = !{!"clang version 21.1.0"}

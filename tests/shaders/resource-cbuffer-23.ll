; A cbuffer by its own offsets: a computed lane, 16 and 64 bits, a byte, and a vector that spans two rows.

target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.6-compute"

%C = type <{ [2 x <4 x i32>], target("dx.Padding", 8), double }>

define void @main() #0 {
  %cb = call target("dx.CBuffer", %C) @llvm.dx.resource.handlefrombinding.tc_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding.tr_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from.five = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %in, i32 0)
  %five = load i32, ptr %from.five
  %base = call ptr addrspace(2) @llvm.dx.resource.getbasepointer.p2(target("dx.CBuffer", %C) %cb)
  %p = getelementptr i32, ptr addrspace(2) %base, i32 %five
  %word = load i32, ptr addrspace(2) %p
  %q = getelementptr i16, ptr addrspace(2) %base, i32 %five
  %short = load i16, ptr addrspace(2) %q
  %half = zext i16 %short to i32
  %r = getelementptr i8, ptr addrspace(2) %base, i32 %five
  %small = load i8, ptr addrspace(2) %r
  %byte = zext i8 %small to i32
  %s = getelementptr i8, ptr addrspace(2) %base, i32 12
  %pair = load <2 x i32>, ptr addrspace(2) %s
  %next = extractelement <2 x i32> %pair, i32 1
  %t = getelementptr i8, ptr addrspace(2) %base, i32 40
  %double = load double, ptr addrspace(2) %t
  %whole = fptosi double %double to i32
  %to.word = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %word, ptr %to.word
  %to.half = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %half, ptr %to.half
  %to.byte = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 2)
  store i32 %byte, ptr %to.byte
  %to.next = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 3)
  store i32 %next, ptr %to.next
  %to.whole = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 4)
  store i32 %whole, ptr %to.whole
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativelowprec", i32 1}

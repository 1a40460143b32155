; A copy at a computed word of an element moves every byte, though at word 0 it would span the struct's padding.
target triple = "dxil-pc-shadermodel6.3-compute"

%Element = type { i32, [3 x double] }

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call target("dx.RawBuffer", %Element, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Element, 1, 0) %buffer, i32 0)
  %word = load i32, ptr %element
  %from = getelementptr i32, ptr %element, i32 %word
  %later = add i32 %word, 3
  %to = getelementptr i32, ptr %element, i32 %later
  call void @llvm.memmove.p0.p0.i32(ptr align 4 %to, ptr align 4 %from, i32 12, i1 false)
  ret void
}

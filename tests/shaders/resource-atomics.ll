; Four threads update the words of a structured buffer and of a typed one.

target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %w = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %t = call target("dx.TypedBuffer", i32, 1, 0, 1) @llvm.dx.resource.handlefrombinding.ty_(i32 0, i32 1, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %w, i32 0)
  %a = atomicrmw sub ptr %p, i32 %id seq_cst
  %q = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %w, i32 1)
  %b = atomicrmw max ptr %q, i32 %id seq_cst
  %r = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %w, i32 2)
  %c = cmpxchg ptr %r, i32 7, i32 9 seq_cst seq_cst
  %won = extractvalue { i32, i1 } %c, 1
  %one = zext i1 %won to i32
  %s = call ptr @llvm.dx.resource.getpointer.ty_(target("dx.TypedBuffer", i32, 1, 0, 1) %t, i32 1)
  %d = call i32 @llvm.dx.interlocked.add.i32.p0(ptr %s, i32 %one)
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }

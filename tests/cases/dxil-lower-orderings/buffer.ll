; An ordering between groups makes the UAVs globally coherent. From clang, an `atomicrmw` is relaxed.
; RUN: compile %s -S -o - | grep "@dx.op.atomicBinOp.i32(i32 78" "call void @dx.op.barrier" "= !{i32 0, %"
; RUN: compile %s --dialect clang23 -S -o - | grep "@dx.op.atomicBinOp.i32(i32 78" "call void @dx.op.barrier" "= !{i32 0, %"

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %data = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  %flag = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 5, ptr %data
  atomicrmw add ptr %flag, i32 1 release
  %once = load volatile i32, ptr %data
  %twice = load volatile i32, ptr %data
  ret void
}

; An `i64` that carries two words is selected, taken apart and put together.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %raw = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding.t1(i32 0, i32 1, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer.t1(target("dx.RawBuffer", i8, 1, 0) %raw, i32 0)
  %second = call ptr @llvm.dx.resource.getpointer.t1(target("dx.RawBuffer", i8, 1, 0) %raw, i32 8)
  %a = load i64, ptr %first
  %b = load i64, ptr %second
  %key = trunc i64 %a to i32
  %is.large = icmp ugt i32 %key, 5
  %chosen = select i1 %is.large, i64 %a, i64 %b
  %shifted = lshr i64 %chosen, 16
  %middle = trunc i64 %shifted to i32
  %upper = lshr i64 %chosen, 32
  %high = trunc i64 %upper to i32
  %wide = zext i32 %key to i64
  %raised = shl i64 %wide, 32
  %joined = or disjoint i64 %raised, 7
  store i64 %chosen, ptr %first
  store i64 %joined, ptr %second
  %to.middle = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %middle, ptr %to.middle
  %to.high = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %high, ptr %to.high
  ret void
}

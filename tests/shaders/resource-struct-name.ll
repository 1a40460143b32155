; Without a stated dialect, a struct lies as the data layout says, whatever its name.

target triple = "dxil-pc-shadermodel6.6-compute"

%struct.S = type { <3 x float>, [4 x i8], i32 }

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("dx.RawBuffer", %struct.S, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", %struct.S, 1, 0) %out, i32 0)
  %last = getelementptr %struct.S, ptr %element, i32 0, i32 2
  store i32 5, ptr %last
  ret void
}

; From clang 22 on, a handle variable that starts as null may be used once it has been assigned.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %is.first = icmp eq i32 %id, 0
  %held = select i1 %is.first, target("dx.RawBuffer", i32, 1, 0) %out, target("dx.RawBuffer", i32, 1, 0) zeroinitializer
  %to = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %held, i32 0)
  store i32 2, ptr %to
  ret void
}

!llvm.ident = !{!0}
!0 = !{!"clang version 22.1.0"}

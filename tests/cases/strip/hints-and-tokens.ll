; Hints, tokens and bundles go. A hint that hands a value back leaves that value.
; RUN: opt --passes strip-convergence-intrinsics,dxil-strip-hints %s

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %token = call token @llvm.experimental.convergence.entry()
  %local = alloca i1
  call void @llvm.lifetime.start.p0(ptr %local)
  %first = call i1 @llvm.dx.wave.is.first.lane() [ "convergencectrl"(token %token) ]
  %likely = call i1 @llvm.expect.i1(i1 %first, i1 true)
  call void @llvm.assume(i1 %likely)
  store i1 %likely, ptr %local
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

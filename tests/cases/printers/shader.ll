; RUN: opt --passes print<dxil-resources> %s --disable-output
; RUN: opt --passes print<dxil-metadata> %s --disable-output
; RUN: opt --passes print-dx-shader-flags %s --disable-output
; RUN: compile %s --emit ll -o - | grep Bind ---- SRV UAV i64
target triple = "dxil-pc-shadermodel6.7-compute"

@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

define internal i32 @halve(i32 %x) {
  %wide = uitofp i32 %x to double
  %half = fmul double %wide, 0.5
  %narrow = fptoui double %half to i32
  ret i32 %narrow
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,4,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 2, i32 1, i32 1, i32 0, ptr @Out.str)
  %in = call target("dx.TypedBuffer", i32, 0, 0, 1) @llvm.dx.resource.handlefrombinding.t1(i32 0, i32 3, i32 -1, i32 0, ptr @In.str)
  %from = call ptr @llvm.dx.resource.getpointer.t1(target("dx.TypedBuffer", i32, 0, 0, 1) %in, i32 0)
  %value = load i32, ptr %from, align 4
  %result = call i32 @halve(i32 %value)
  %top = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %out, i8 1)
  %to = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 %top)
  store i32 %result, ptr %to, align 4
  ret void
}

declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32, i32, i32, i32, ptr)
declare target("dx.TypedBuffer", i32, 0, 0, 1) @llvm.dx.resource.handlefrombinding.t1(i32, i32, i32, i32, ptr)
declare ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0), i32)
declare ptr @llvm.dx.resource.getpointer.t1(target("dx.TypedBuffer", i32, 0, 0, 1), i32)
declare i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0), i8)

!dx.valver = !{!0}
!0 = !{i32 1, i32 8}

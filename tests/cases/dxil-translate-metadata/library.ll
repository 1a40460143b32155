; The first record holds the flags and the resources. At 6.8 a wave size is a range.
; RUN: opt --passes dxil-translate-metadata %s
; RUN: compile %s -o - | inspect - | grep Flags fill rays exported Out
target triple = "dxil-pc-shadermodel6.8-library"

@name = private constant [4 x i8] c"Out\00"

define double @exported(double %x) {
  %y = fadd double %x, %x
  ret double %y
}

define void @fill() "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" "hlsl.wavesize"="16,64,32" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @name)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 7, ptr %at, align 4
  ret void
}

define void @rays() "hlsl.shader"="raygeneration" {
  ret void
}

declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)
declare ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0), i32)

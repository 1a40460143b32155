; Outside a library all but the entry is internal or gone, and the entry calls the constructors.
; RUN: opt --passes dxil-finalize-linkage %s

target triple = "dxil-pc-shadermodel6.6-compute"

@g = private global i32 0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @init, ptr null }]

define void @init() {
  ret void
}

define void @unused() {
  ret void
}

define void @main() #0 {
  store i32 2, ptr @g
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

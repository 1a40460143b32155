; Destructors run before each return, by falling priority. A listed function runs even if the entry calls it too.
; RUN: opt --passes dxil-finalize-linkage %s | grep call ret
target triple = "dxil-pc-shadermodel6.0-compute"

@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]
@llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 1, ptr @last, ptr null },
  { i32, ptr, ptr } { i32 2, ptr @first, ptr null }
]

declare void @start()
declare void @first()
declare void @last()

define void @main() "hlsl.shader"="compute" {
  br i1 poison, label %early, label %late
early:
  ret void
late:
  call void @start()
  ret void
}

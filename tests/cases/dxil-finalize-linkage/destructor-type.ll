; RUN: not opt --passes dxil-finalize-linkage %s
target triple = "dxil-pc-shadermodel6.0-compute"

@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @finish, ptr null }]

define void @finish(i32 %status) { ret void }

; A non-uniform index stays so in the variable that it is stored in, and in no other.
; RUN: compile %s -S -o - | grep "@dx.op.createHandle(i32 57"

target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %marked = alloca [8 x i32]
  %plain = alloca [8 x i32]
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %group = call i32 @llvm.dx.group.id(i32 0)
  %index = call i32 @llvm.dx.resource.nonuniformindex(i32 %id)
  %in.marked = getelementptr i32, ptr %marked, i32 %group
  store i32 %index, ptr %in.marked
  %in.plain = getelementptr i32, ptr %plain, i32 %group
  store i32 %group, ptr %in.plain
  %varying = load i32, ptr %marked
  %uniform = load i32, ptr %plain
  %source = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 8, i32 %varying, ptr null)
  %target = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 8, i32 %uniform, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %source, i32 0)
  %to = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %target, i32 0)
  %value = load i32, ptr %from
  store i32 %value, ptr %to
  ret void
}

; Wide integers in a constant table, in groupshared memory, in a structured buffer, and as pieces of a local.
target triple = "dxil-pc-shadermodel6.2-compute"

@table = internal constant [2 x i128] [i128 -2, i128 316912650112397582603894390785]
@shared = internal addrspace(3) global [2 x i65] undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
  %local = alloca [4 x i32]
  %out = call target("dx.RawBuffer", i128, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %entry.at = getelementptr i128, ptr @table, i32 %id
  %entry = load i128, ptr %entry.at
  call void @put(target("dx.RawBuffer", i128, 1, 0) %out, i32 %id, i32 0, i128 %entry)

  %narrow = trunc i128 %entry to i65
  %own = getelementptr i65, ptr addrspace(3) @shared, i32 %id
  store i65 %narrow, ptr addrspace(3) %own
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %other.id = xor i32 %id, 1
  %other.at = getelementptr i65, ptr addrspace(3) @shared, i32 %other.id
  %other = load i65, ptr addrspace(3) %other.at
  %extended = sext i65 %other to i128
  call void @put(target("dx.RawBuffer", i128, 1, 0) %out, i32 %id, i32 2, i128 %extended)

  store i128 -1, ptr %local
  store i32 %id, ptr %local
  %middle = getelementptr i8, ptr %local, i32 4
  store i64 30064771078, ptr %middle, align 4
  %joined = load i128, ptr %local
  call void @put(target("dx.RawBuffer", i128, 1, 0) %out, i32 %id, i32 4, i128 %joined)
  ret void
}

define internal void @put(target("dx.RawBuffer", i128, 1, 0) %out, i32 %id, i32 %first, i128 %value) {
  %index = add i32 %first, %id
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i128, 1, 0) %out, i32 %index)
  store i128 %value, ptr %at
  ret void
}

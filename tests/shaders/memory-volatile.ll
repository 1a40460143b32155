; Volatile and atomic loads and stores of each width keep their values, in groupshared memory and in buffers.

target triple = "dxil-pc-shadermodel6.0-compute"

@wide = addrspace(3) global i64 undef
@real = addrspace(3) global float undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr null)
  %raw = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding.t1(i32 0, i32 1, i32 1, i32 0, ptr null)
  store volatile i64 21474836483, ptr addrspace(3) @wide
  %upper = getelementptr i8, ptr addrspace(3) @wide, i32 4
  %high = load atomic i32, ptr addrspace(3) %upper acquire, align 4
  %second = getelementptr i8, ptr addrspace(3) @wide, i32 1
  store volatile i8 1, ptr addrspace(3) %second
  %short = load volatile i16, ptr addrspace(3) @wide
  %low = zext i16 %short to i32
  store atomic float 2.0, ptr addrspace(3) @real release, align 4
  %loaded = load volatile float, ptr addrspace(3) @real
  %real = fptoui float %loaded to i32
  %first = call ptr @llvm.dx.resource.getpointer.t1(target("dx.RawBuffer", i8, 1, 0) %raw, i32 0)
  %pair = load volatile <2 x i32>, ptr %first
  %third = call ptr @llvm.dx.resource.getpointer.t1(target("dx.RawBuffer", i8, 1, 0) %raw, i32 8)
  store volatile <2 x i32> %pair, ptr %third
  store atomic i32 6, ptr %first seq_cst, align 4
  %fourth = call ptr @llvm.dx.resource.getpointer.t1(target("dx.RawBuffer", i8, 1, 0) %raw, i32 12)
  %word = load atomic i32, ptr %fourth monotonic, align 4
  %to.high = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %high, ptr %to.high
  %to.low = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %low, ptr %to.low
  %to.real = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 2)
  store i32 %real, ptr %to.real
  %to.word = call ptr @llvm.dx.resource.getpointer.t0(target("dx.RawBuffer", i32, 1, 0) %out, i32 3)
  store i32 %word, ptr %to.word
  ret void
}

; Padded vectors and a struct of mixed types in groupshared memory: 60,800 bytes as declared, 30,400 as used.

target triple = "dxil-pc-shadermodel6.0-compute"

%Particle = type { <3 x float>, i32 }

@particles = external addrspace(3) global [1900 x %Particle], align 16

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
  %thread = call i32 @llvm.dx.thread.id(i32 0)
  %value = call i32 @in(i32 %thread)
  %real = uitofp i32 %value to float
  %vector = insertelement <3 x float> <float 1.0, float 2.0, float 3.0>, float %real, i32 %thread
  %position = getelementptr %Particle, ptr addrspace(3) @particles, i32 %thread
  store <3 x float> %vector, ptr addrspace(3) %position
  %count = getelementptr %Particle, ptr addrspace(3) @particles, i32 %thread, i32 1
  store i32 10, ptr addrspace(3) %count
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %other = xor i32 %thread, 1
  %theirs = getelementptr [32 x i8], ptr addrspace(3) @particles, i32 %other
  %their.count = getelementptr i8, ptr addrspace(3) %theirs, i32 16
  atomicrmw add ptr addrspace(3) %their.count, i32 %value monotonic
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %their.position = load <3 x float>, ptr addrspace(3) %theirs
  %y = extractelement <3 x float> %their.position, i32 1
  %whole = fptoui float %y to i32
  %total = load i32, ptr addrspace(3) %count
  %hundreds = mul i32 %total, 100
  %result = add i32 %hundreds, %whole
  call void @out(i32 %thread, i32 %result)
  ret void
}

define internal i32 @in(i32 %index) {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %index)
  %value = load i32, ptr %at
  ret i32 %value
}

define internal void @out(i32 %index, i32 %value) {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %index)
  store i32 %value, ptr %at
  ret void
}

declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)
declare ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0), i32)
declare i32 @llvm.dx.thread.id(i32)
declare void @llvm.dx.group.memory.barrier.with.group.sync()

; float3 colour = Colours[id];
; float3 mixed = sqrt(colour * float3(1, 0.5, 0.25));
; Colours[id] = mixed.zyx + colour;

target triple = "dxilv1.2-unknown-shadermodel6.2-compute"

@name = private constant [8 x i8] c"Colours\00"

define void @main() #0 {
entry:
  %colours = call target("dx.RawBuffer", <3 x float>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %slot = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <3 x float>, 1, 0) %colours, i32 %id)
  %colour = load <3 x float>, ptr %slot
  %tinted = fmul fast <3 x float> %colour, <float 1.0, float 0.5, float 0.25>
  %mixed = call fast <3 x float> @llvm.sqrt.v3f32(<3 x float> %tinted)
  %swapped = shufflevector <3 x float> %mixed, <3 x float> poison, <3 x i32> <i32 2, i32 1, i32 0>
  %sum = fadd fast <3 x float> %swapped, %colour
  store <3 x float> %sum, ptr %slot
  ret void
}

declare target("dx.RawBuffer", <3 x float>, 1, 0) @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)
declare ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <3 x float>, 1, 0), i32)
declare i32 @llvm.dx.thread.id(i32)
declare <3 x float> @llvm.sqrt.v3f32(<3 x float>)

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" }

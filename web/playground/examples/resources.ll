; StructuredBuffer<float> In : register(t0);
; RWBuffer<float> Out : register(u1, space2);
; cbuffer Settings : register(b0) { float gain; };
;
; Out[id] = In[id] * gain;

target triple = "dxilv1.2-unknown-shadermodel6.2-compute"

%Settings = type <{ float }>

@in.name = private constant [3 x i8] c"In\00"
@out.name = private constant [4 x i8] c"Out\00"
@settings.name = private constant [9 x i8] c"Settings\00"

define void @main() #0 {
entry:
  ; space, first register, count, index, name
  %in = call target("dx.RawBuffer", float, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_f32_0_0t(i32 0, i32 0, i32 1, i32 0, ptr @in.name)
  %out = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32 2, i32 1, i32 1, i32 0, ptr @out.name)
  %settings = call target("dx.CBuffer", %Settings) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s_Settingsst(i32 0, i32 0, i32 1, i32 0, ptr @settings.name)

  %id = call i32 @llvm.dx.thread.id(i32 0)
  %row = call { float, float, float, float } @llvm.dx.resource.load.cbufferrow.4(target("dx.CBuffer", %Settings) %settings, i32 0)
  %gain = extractvalue { float, float, float, float } %row, 0
  %from = call ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_f32_0_0t(target("dx.RawBuffer", float, 0, 0) %in, i32 %id)
  %value = load float, ptr %from
  %louder = fmul fast float %value, %gain
  %to = call ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %out, i32 %id)
  store float %louder, ptr %to
  ret void
}

declare target("dx.RawBuffer", float, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_f32_0_0t(i32, i32, i32, i32, ptr)
declare target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32, i32, i32, i32, ptr)
declare target("dx.CBuffer", %Settings) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s_Settingsst(i32, i32, i32, i32, ptr)
declare { float, float, float, float } @llvm.dx.resource.load.cbufferrow.4(target("dx.CBuffer", %Settings), i32)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_f32_0_0t(target("dx.RawBuffer", float, 0, 0), i32)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0), i32)
declare i32 @llvm.dx.thread.id(i32)

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" }

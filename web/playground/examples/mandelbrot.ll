; RWTexture2D<float4> Image : register(u0);
; cbuffer View : register(b0) { float2 corner; float size; };

target triple = "dxilv1.0-unknown-shadermodel6.0-compute"

%View = type <{ <2 x float>, float }>

@image.name = private constant [6 x i8] c"Image\00"
@view.name = private constant [5 x i8] c"View\00"

define void @main() #0 {
entry:
  %image = call target("dx.Texture", <4 x float>, 1, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_v4f32_1_0_0_2t(i32 0, i32 0, i32 1, i32 0, ptr @image.name)
  %view = call target("dx.CBuffer", %View) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s_Viewst(i32 0, i32 0, i32 1, i32 0, ptr @view.name)
  %row = call { float, float, float, float } @llvm.dx.resource.load.cbufferrow.4(target("dx.CBuffer", %View) %view, i32 0)
  %left = extractvalue { float, float, float, float } %row, 0
  %top = extractvalue { float, float, float, float } %row, 1
  %size = extractvalue { float, float, float, float } %row, 2
  %step = fdiv fast float %size, 256.0

  %column = call i32 @llvm.dx.thread.id(i32 0)
  %line = call i32 @llvm.dx.thread.id(i32 1)
  %u = uitofp i32 %column to float
  %v = uitofp i32 %line to float
  %cx = call fast float @llvm.fmuladd.f32(float %u, float %step, float %left)
  %cy = call fast float @llvm.fmuladd.f32(float %v, float %step, float %top)
  br label %iterate

iterate:
  %n = phi float [ 0.0, %entry ], [ %next, %iterate ]
  %x = phi float [ %cx, %entry ], [ %new.x, %iterate ]
  %y = phi float [ %cy, %entry ], [ %new.y, %iterate ]
  %xx = fmul fast float %x, %x
  %yy = fmul fast float %y, %y
  %real = fsub fast float %xx, %yy
  %new.x = fadd fast float %real, %cx
  %twice = fadd fast float %x, %x
  %new.y = call fast float @llvm.fmuladd.f32(float %twice, float %y, float %cy)
  %next = fadd fast float %n, 1.0
  %radius = fadd fast float %xx, %yy
  %escaped = fcmp fast ogt float %radius, 16.0
  %tired = fcmp fast oge float %next, 32.0
  %stop = or i1 %escaped, %tired
  br i1 %stop, label %paint, label %iterate

paint:
  ; The logarithms smooth the steps between whole counts.
  %log = call fast float @llvm.log2.f32(float %radius)
  %loglog = call fast float @llvm.log2.f32(float %log)
  %smooth = fsub fast float %next, %loglog
  %lane = insertelement <4 x float> poison, float %smooth, i32 0
  %lanes = shufflevector <4 x float> %lane, <4 x float> poison, <4 x i32> zeroinitializer
  %angle = call fast <4 x float> @llvm.fmuladd.v4f32(<4 x float> %lanes, <4 x float> <float 0.25, float 0.25, float 0.25, float 0.0>, <4 x float> <float 2.75, float 3.25, float 4.0, float 0.0>)
  %wave = call fast <4 x float> @llvm.cos.v4f32(<4 x float> %angle)
  %shade = call fast <4 x float> @llvm.fmuladd.v4f32(<4 x float> %wave, <4 x float> splat (float 0.5), <4 x float> splat (float 0.5))
  %colour = select i1 %escaped, <4 x float> %shade, <4 x float> <float 0.0, float 0.0, float 0.0, float 1.0>

  %half = insertelement <2 x i32> poison, i32 %column, i32 0
  %pixel = insertelement <2 x i32> %half, i32 %line, i32 1
  %slot = call ptr @llvm.dx.resource.getpointer(target("dx.Texture", <4 x float>, 1, 0, 0, 2) %image, <2 x i32> %pixel)
  store <4 x float> %colour, ptr %slot
  ret void
}

declare target("dx.Texture", <4 x float>, 1, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_v4f32_1_0_0_2t(i32, i32, i32, i32, ptr)
declare target("dx.CBuffer", %View) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s_Viewst(i32, i32, i32, i32, ptr)
declare { float, float, float, float } @llvm.dx.resource.load.cbufferrow.4(target("dx.CBuffer", %View), i32)
declare ptr @llvm.dx.resource.getpointer(target("dx.Texture", <4 x float>, 1, 0, 0, 2), <2 x i32>)
declare i32 @llvm.dx.thread.id(i32)
declare float @llvm.fmuladd.f32(float, float, float)
declare float @llvm.log2.f32(float)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>)
declare <4 x float> @llvm.cos.v4f32(<4 x float>)

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="8,8,1" }

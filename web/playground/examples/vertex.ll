; void main(float3 position : POSITION,
;           float2 uv : TEXCOORD0,
;           out float4 clip : SV_Position,
;           out float2 flipped : TEXCOORD0) {
;   clip = float4(position, 1);
;   flipped = uv.yx;
; }

target triple = "dxilv1.0-unknown-shadermodel6.0-vertex"

define void @main() #0 {
entry:
  %position = call <3 x float> @llvm.dx.load.input.v3f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %uv = call <2 x float> @llvm.dx.load.input.v2f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %clip = shufflevector <3 x float> %position, <3 x float> splat (float 1.0), <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %flipped = shufflevector <2 x float> %uv, <2 x float> poison, <2 x i32> <i32 1, i32 0>
  call void @llvm.dx.store.output.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %clip)
  call void @llvm.dx.store.output.v2f32(i32 4, i32 0, i32 0, i8 0, i32 poison, <2 x float> %flipped)
  ret void
}

declare <3 x float> @llvm.dx.load.input.v3f32(i32, i32, i32, i8, i32)
declare <2 x float> @llvm.dx.load.input.v2f32(i32, i32, i32, i8, i32)
declare void @llvm.dx.store.output.v4f32(i32, i32, i32, i8, i32, <4 x float>)
declare void @llvm.dx.store.output.v2f32(i32, i32, i32, i8, i32, <2 x float>)

attributes #0 = { "hlsl.shader"="vertex" }

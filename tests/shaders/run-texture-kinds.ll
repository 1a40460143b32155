; Textures of the other shapes, and conversion to and from narrow formats. Finished DXIL for this HLSL (cs_6_0):
;
;   Texture1DArray<float> Rows : register(t0);
;   Texture3D<float> Volume : register(t1);
;   TextureCube<float> Cube : register(t2);
;   Texture2DMS<float> Samples : register(t3);
;   Texture2DArray<float> Slices : register(t4);
;   SamplerState Linear;
;   RWBuffer<float4> Out : register(u0);
;   RWTexture2D<unorm float4> Colour : register(u1);
;   RWBuffer<int2> Narrow : register(u2);
;   float toward(float x, float y, float z) { return Cube.SampleLevel(Linear, float3(x, y, z), 0); }
;   [numthreads(1, 1, 1)] void main() {
;     uint width, height, depth;
;     Slices.GetDimensions(width, height, depth);
;     Out[0] = float4(Rows.Load(int3(0, 1, 0)), Rows.SampleLevel(Linear, float2(0.5, 0.8), 0), Volume[uint3(1, 0, 1)],
;       Volume.SampleLevel(Linear, 0.5, 0));
;     Out[1] = float4(toward(-2, 0, 0), toward(0, 1, 0), toward(0, 0, -1), toward(1, 0, 1));
;     Out[2] = float4(Samples.Load(int2(1, 0), 2), Samples.GetSamplePosition(1), Samples.Load(int2(0, 0), 4));
;     Out[3] = float4(Slices.SampleLevel(Linear, float3(0, 0, 7), 0), depth, Colour[uint2(0, 0)].yw);
;     Colour[uint2(1, 0)] = float4(-1, 0.4, 2, 0.999);
;     Narrow[1] = Narrow[0] * 2;
;   }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.Dimensions = type { i32, i32, i32, i32 }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.SamplePos = type { float, float }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%"class.Texture1DArray<float>" = type { float, %"class.Texture1DArray<float>::mips_type" }
%"class.Texture1DArray<float>::mips_type" = type { i32 }
%"class.Texture3D<float>" = type { float, %"class.Texture3D<float>::mips_type" }
%"class.Texture3D<float>::mips_type" = type { i32 }
%"class.TextureCube<float>" = type { float }
%"class.Texture2DMS<float, 0>" = type { float, %"class.Texture2DMS<float, 0>::sample_type" }
%"class.Texture2DMS<float, 0>::sample_type" = type { i32 }
%"class.Texture2DArray<float>" = type { float, %"class.Texture2DArray<float>::mips_type" }
%"class.Texture2DArray<float>::mips_type" = type { i32 }
%"class.RWBuffer<vector<float, 4> >" = type { <4 x float> }
%"class.RWTexture2D<vector<float, 4> >" = type { <4 x float> }
%"class.RWBuffer<vector<int, 2> >" = type { <2 x i32> }
%struct.SamplerState = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 2, i32 2, i1 false)
  %2 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)
  %3 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %4 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 4, i32 4, i1 false)
  %5 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 3, i32 3, i1 false)
  %6 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 2, i32 2, i1 false)
  %7 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)
  %8 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %9 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)
  %10 = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %4, i32 0)
  %11 = extractvalue %dx.types.Dimensions %10, 2
  %12 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %8, i32 0, i32 0, i32 1, i32 undef, i32 undef, i32 undef, i32 undef)
  %13 = extractvalue %dx.types.ResRet.f32 %12, 0
  %14 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %8, %dx.types.Handle %9, float 5.000000e-01, float 0x3FE99999A0000000, float undef, float undef, i32 0, i32 undef, i32 undef, float 0.000000e+00)
  %15 = extractvalue %dx.types.ResRet.f32 %14, 0
  %16 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %7, i32 0, i32 1, i32 0, i32 1, i32 undef, i32 undef, i32 undef)
  %17 = extractvalue %dx.types.ResRet.f32 %16, 0
  %18 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %7, %dx.types.Handle %9, float 5.000000e-01, float 5.000000e-01, float 5.000000e-01, float undef, i32 0, i32 0, i32 0, float 0.000000e+00)
  %19 = extractvalue %dx.types.ResRet.f32 %18, 0
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %3, i32 0, i32 undef, float %13, float %15, float %17, float %19, i8 15)
  %20 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %6, %dx.types.Handle %9, float -2.000000e+00, float 0.000000e+00, float 0.000000e+00, float undef, i32 undef, i32 undef, i32 undef, float 0.000000e+00)
  %21 = extractvalue %dx.types.ResRet.f32 %20, 0
  %22 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %6, %dx.types.Handle %9, float 0.000000e+00, float 1.000000e+00, float 0.000000e+00, float undef, i32 undef, i32 undef, i32 undef, float 0.000000e+00)
  %23 = extractvalue %dx.types.ResRet.f32 %22, 0
  %24 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %6, %dx.types.Handle %9, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00, float undef, i32 undef, i32 undef, i32 undef, float 0.000000e+00)
  %25 = extractvalue %dx.types.ResRet.f32 %24, 0
  %26 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %6, %dx.types.Handle %9, float 1.000000e+00, float 0.000000e+00, float 1.000000e+00, float undef, i32 undef, i32 undef, i32 undef, float 0.000000e+00)
  %27 = extractvalue %dx.types.ResRet.f32 %26, 0
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %3, i32 1, i32 undef, float %21, float %23, float %25, float %27, i8 15)
  %28 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %5, i32 2, i32 1, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)
  %29 = extractvalue %dx.types.ResRet.f32 %28, 0
  %30 = call %dx.types.SamplePos @dx.op.texture2DMSGetSamplePosition(i32 75, %dx.types.Handle %5, i32 1)
  %31 = extractvalue %dx.types.SamplePos %30, 0
  %32 = extractvalue %dx.types.SamplePos %30, 1
  %33 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %5, i32 4, i32 0, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)
  %34 = extractvalue %dx.types.ResRet.f32 %33, 0
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %3, i32 2, i32 undef, float %29, float %31, float %32, float %34, i8 15)
  %35 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %4, %dx.types.Handle %9, float 0.000000e+00, float 0.000000e+00, float 7.000000e+00, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)
  %36 = extractvalue %dx.types.ResRet.f32 %35, 0
  %37 = uitofp i32 %11 to float
  %38 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %2, i32 undef, i32 0, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)
  %39 = extractvalue %dx.types.ResRet.f32 %38, 1
  %40 = extractvalue %dx.types.ResRet.f32 %38, 3
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %3, i32 3, i32 undef, float %36, float %37, float %39, float %40, i8 15)
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %2, i32 1, i32 0, i32 undef, float -1.000000e+00, float 0x3FD99999A0000000, float 2.000000e+00, float 0x3FEFF7CEE0000000, i8 15)
  %41 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 0, i32 undef)
  %42 = extractvalue %dx.types.ResRet.i32 %41, 0
  %43 = extractvalue %dx.types.ResRet.i32 %41, 1
  %44 = shl i32 %42, 1
  %45 = shl i32 %43, 1
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 1, i32 undef, i32 %44, i32 %45, i32 %44, i32 %44, i8 15)
  ret void
}

declare %dx.types.Dimensions @dx.op.getDimensions(i32, %dx.types.Handle, i32) #0
declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) #0
declare %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #0
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #1
declare %dx.types.SamplePos @dx.op.texture2DMSGetSamplePosition(i32, %dx.types.Handle, i32) #0
declare void @dx.op.textureStore.f32(i32, %dx.types.Handle, i32, i32, i32, float, float, float, float, i8) #1
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #0
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!20}

!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{!5, !12, null, !18}
!5 = !{!6, !8, !9, !10, !11}
!6 = !{i32 0, %"class.Texture1DArray<float>"* undef, !"", i32 0, i32 0, i32 1, i32 6, i32 0, !7}
!7 = !{i32 0, i32 9}
!8 = !{i32 1, %"class.Texture3D<float>"* undef, !"", i32 0, i32 1, i32 1, i32 4, i32 0, !7}
!9 = !{i32 2, %"class.TextureCube<float>"* undef, !"", i32 0, i32 2, i32 1, i32 5, i32 0, !7}
!10 = !{i32 3, %"class.Texture2DMS<float, 0>"* undef, !"", i32 0, i32 3, i32 1, i32 3, i32 0, !7}
!11 = !{i32 4, %"class.Texture2DArray<float>"* undef, !"", i32 0, i32 4, i32 1, i32 7, i32 0, !7}
!12 = !{!13, !14, !16}
!13 = !{i32 0, %"class.RWBuffer<vector<float, 4> >"* undef, !"", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !7}
!14 = !{i32 1, %"class.RWTexture2D<vector<float, 4> >"* undef, !"", i32 0, i32 1, i32 1, i32 2, i1 false, i1 false, i1 false, !15}
!15 = !{i32 0, i32 14}
!16 = !{i32 2, %"class.RWBuffer<vector<int, 2> >"* undef, !"", i32 0, i32 2, i32 1, i32 10, i1 false, i1 false, i1 false, !17}
!17 = !{i32 0, i32 4}
!18 = !{!19}
!19 = !{i32 0, %struct.SamplerState* undef, !"", i32 0, i32 0, i32 1, i32 0, null}
!20 = !{void ()* @main, !"main", null, !4, !21}
!21 = !{i32 0, i64 8192, i32 4, !22}
!22 = !{i32 1, i32 1, i32 1}

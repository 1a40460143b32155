; Filters, address modes, mip levels, gathers and comparisons on a 4x2 texture whose texels are x + 10y. Finished DXIL
; for this HLSL (cs_6_7):
;
;   Texture2D<float> Picture;
;   SamplerState Point : register(s0), Linear : register(s1), Mirror : register(s2), Border : register(s3);
;   SamplerComparisonState Less : register(s4);
;   RWBuffer<float4> Out;
;   float at(SamplerState s, float x, float y, float lod = 0) { return Picture.SampleLevel(s, float2(x / 4, y / 2), lod); }
;   [numthreads(2, 2, 1)] void main(uint2 id : SV_GroupThreadID) {
;     float2 uv = id * float2(0.5, 0.25) + 0.25;
;     float4 implicit = float4(Picture.Sample(Point, uv), Picture.SampleBias(Point, uv, -1),
;       Picture.CalculateLevelOfDetail(Point, uv * 8), Picture.CalculateLevelOfDetailUnclamped(Point, uv * 8));
;     if (any(id)) return;
;     Out[0] = float4(at(Point, 2.9, 1), at(Point, -3, 9), at(Point, 3, 0, 0.6), at(Point, 0, 0, 9));
;     Out[1] = float4(at(Linear, 1.75, 1.25), at(Linear, 0, 0.5), at(Linear, 5.5, -0.5), at(Linear, 1, 0.5, 0.5));
;     Out[2] = float4(at(Mirror, 5.5, -1.5), at(Mirror, -0.5, 7), at(Border, 4, 0.5), at(Border, 0.5, -3));
;     Out[3] = Picture.Gather(Point, float2(0.5, 0.5), int2(1, 0));
;     Out[4] = Picture.GatherCmp(Less, float2(0.5, 0.5), 2);
;     Out[5] = float4(Picture.SampleCmpLevelZero(Less, float2(0.5, 0.375), 1.5), Picture.Load(int3(1, 0, 1)),
;       Picture.Load(int3(1, 0, 0), int2(2, 1)), Picture.SampleGrad(Point, 0, float2(0, 2), 0));
;     uint width, height, levels;
;     Picture.GetDimensions(1, width, height, levels);
;     Out[6] = float4(width, height, levels, Picture.SampleCmpLevel(Less, 0, 999, 2));
;     Out[7] = implicit;
;   }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.Dimensions = type { i32, i32, i32, i32 }
%"class.Texture2D<float>" = type { float, %"class.Texture2D<float>::mips_type" }
%"class.Texture2D<float>::mips_type" = type { i32 }
%"class.RWBuffer<vector<float, 4> >" = type { <4 x float> }
%struct.SamplerState = type { i32 }
%struct.SamplerComparisonState = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)
  %2 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind zeroinitializer, i32 0, i1 false)
  %3 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 4, i32 4, i32 0, i8 3 }, i32 4, i1 false)
  %4 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 3, i32 3, i32 0, i8 3 }, i32 3, i1 false)
  %5 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 2, i32 2, i32 0, i8 3 }, i32 2, i1 false)
  %6 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 1, i32 1, i32 0, i8 3 }, i32 1, i1 false)
  %7 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 3 }, i32 0, i1 false)
  %8 = call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 0)
  %9 = call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 1)
  %10 = uitofp i32 %8 to float
  %11 = uitofp i32 %9 to float
  %12 = fmul fast float %10, 5.000000e-01
  %13 = fmul fast float %11, 2.500000e-01
  %14 = fadd fast float %12, 2.500000e-01
  %15 = fadd fast float %13, 2.500000e-01
  %16 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 2, i32 265 })
  %17 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %7, %dx.types.ResourceProperties { i32 14, i32 0 })
  %18 = call %dx.types.ResRet.f32 @dx.op.sample.f32(i32 60, %dx.types.Handle %16, %dx.types.Handle %17, float %14, float %15, float undef, float undef, i32 0, i32 0, i32 undef, float undef)
  %19 = call %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32 61, %dx.types.Handle %16, %dx.types.Handle %17, float %14, float %15, float undef, float undef, i32 0, i32 0, i32 undef, float -1.000000e+00, float undef)
  %20 = fmul fast float %14, 8.000000e+00
  %21 = fmul fast float %15, 8.000000e+00
  %22 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 2, i32 265 })
  %23 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %7, %dx.types.ResourceProperties { i32 14, i32 0 })
  %24 = call float @dx.op.calculateLOD.f32(i32 81, %dx.types.Handle %22, %dx.types.Handle %23, float %20, float %21, float undef, i1 true)
  %25 = or i32 %9, %8
  %26 = icmp eq i32 %25, 0
  br i1 %26, label %27, label %106

; <label>:27
  %28 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 2, i32 265 })
  %29 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %7, %dx.types.ResourceProperties { i32 14, i32 0 })
  %30 = call float @dx.op.calculateLOD.f32(i32 81, %dx.types.Handle %28, %dx.types.Handle %29, float %20, float %21, float undef, i1 false)
  %31 = extractvalue %dx.types.ResRet.f32 %19, 0
  %32 = extractvalue %dx.types.ResRet.f32 %18, 0
  %33 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %28, %dx.types.Handle %29, float 0x3FE7333340000000, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)
  %34 = extractvalue %dx.types.ResRet.f32 %33, 0
  %35 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %28, %dx.types.Handle %29, float -7.500000e-01, float 4.500000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)
  %36 = extractvalue %dx.types.ResRet.f32 %35, 0
  %37 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %28, %dx.types.Handle %29, float 7.500000e-01, float 0.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 0x3FE3333340000000)
  %38 = extractvalue %dx.types.ResRet.f32 %37, 0
  %39 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %28, %dx.types.Handle %29, float 0.000000e+00, float 0.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 9.000000e+00)
  %40 = extractvalue %dx.types.ResRet.f32 %39, 0
  %41 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 1033 })
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %41, i32 0, i32 undef, float %34, float %36, float %38, float %40, i8 15)
  %42 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 2, i32 265 })
  %43 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %6, %dx.types.ResourceProperties { i32 14, i32 0 })
  %44 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %42, %dx.types.Handle %43, float 4.375000e-01, float 6.250000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)
  %45 = extractvalue %dx.types.ResRet.f32 %44, 0
  %46 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %42, %dx.types.Handle %43, float 0.000000e+00, float 2.500000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)
  %47 = extractvalue %dx.types.ResRet.f32 %46, 0
  %48 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %42, %dx.types.Handle %43, float 1.375000e+00, float -2.500000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)
  %49 = extractvalue %dx.types.ResRet.f32 %48, 0
  %50 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %42, %dx.types.Handle %43, float 2.500000e-01, float 2.500000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 5.000000e-01)
  %51 = extractvalue %dx.types.ResRet.f32 %50, 0
  %52 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 1033 })
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %52, i32 1, i32 undef, float %45, float %47, float %49, float %51, i8 15)
  %53 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 2, i32 265 })
  %54 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %5, %dx.types.ResourceProperties { i32 14, i32 0 })
  %55 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %53, %dx.types.Handle %54, float 1.375000e+00, float -7.500000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)
  %56 = extractvalue %dx.types.ResRet.f32 %55, 0
  %57 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %53, %dx.types.Handle %54, float -1.250000e-01, float 3.500000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)
  %58 = extractvalue %dx.types.ResRet.f32 %57, 0
  %59 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %4, %dx.types.ResourceProperties { i32 14, i32 0 })
  %60 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %53, %dx.types.Handle %59, float 1.000000e+00, float 2.500000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)
  %61 = extractvalue %dx.types.ResRet.f32 %60, 0
  %62 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %53, %dx.types.Handle %59, float 1.250000e-01, float -1.500000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)
  %63 = extractvalue %dx.types.ResRet.f32 %62, 0
  %64 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 1033 })
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %64, i32 2, i32 undef, float %56, float %58, float %61, float %63, i8 15)
  %65 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 2, i32 265 })
  %66 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %7, %dx.types.ResourceProperties { i32 14, i32 0 })
  %67 = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %65, %dx.types.Handle %66, float 5.000000e-01, float 5.000000e-01, float undef, float undef, i32 1, i32 0, i32 0)
  %68 = extractvalue %dx.types.ResRet.f32 %67, 0
  %69 = extractvalue %dx.types.ResRet.f32 %67, 1
  %70 = extractvalue %dx.types.ResRet.f32 %67, 2
  %71 = extractvalue %dx.types.ResRet.f32 %67, 3
  %72 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 1033 })
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %72, i32 3, i32 undef, float %68, float %69, float %70, float %71, i8 15)
  %73 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 2, i32 265 })
  %74 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 32782, i32 0 })
  %75 = call %dx.types.ResRet.f32 @dx.op.textureGatherCmp.f32(i32 74, %dx.types.Handle %73, %dx.types.Handle %74, float 5.000000e-01, float 5.000000e-01, float undef, float undef, i32 0, i32 0, i32 0, float 2.000000e+00)
  %76 = extractvalue %dx.types.ResRet.f32 %75, 0
  %77 = extractvalue %dx.types.ResRet.f32 %75, 1
  %78 = extractvalue %dx.types.ResRet.f32 %75, 2
  %79 = extractvalue %dx.types.ResRet.f32 %75, 3
  %80 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 1033 })
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %80, i32 4, i32 undef, float %76, float %77, float %78, float %79, i8 15)
  %81 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 2, i32 265 })
  %82 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 32782, i32 0 })
  %83 = call %dx.types.ResRet.f32 @dx.op.sampleCmpLevelZero.f32(i32 65, %dx.types.Handle %81, %dx.types.Handle %82, float 5.000000e-01, float 3.750000e-01, float undef, float undef, i32 0, i32 0, i32 undef, float 1.500000e+00)
  %84 = extractvalue %dx.types.ResRet.f32 %83, 0
  %85 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %81, i32 1, i32 1, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)
  %86 = extractvalue %dx.types.ResRet.f32 %85, 0
  %87 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %81, i32 0, i32 1, i32 0, i32 undef, i32 2, i32 1, i32 undef)
  %88 = extractvalue %dx.types.ResRet.f32 %87, 0
  %89 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %7, %dx.types.ResourceProperties { i32 14, i32 0 })
  %90 = call %dx.types.ResRet.f32 @dx.op.sampleGrad.f32(i32 63, %dx.types.Handle %81, %dx.types.Handle %89, float 0.000000e+00, float 0.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00, float 2.000000e+00, float undef, float 0.000000e+00, float 0.000000e+00, float undef, float undef)
  %91 = extractvalue %dx.types.ResRet.f32 %90, 0
  %92 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 1033 })
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %92, i32 5, i32 undef, float %84, float %86, float %88, float %91, i8 15)
  %93 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 2, i32 265 })
  %94 = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %93, i32 1)
  %95 = extractvalue %dx.types.Dimensions %94, 0
  %96 = extractvalue %dx.types.Dimensions %94, 1
  %97 = extractvalue %dx.types.Dimensions %94, 3
  %98 = uitofp i32 %95 to float
  %99 = uitofp i32 %96 to float
  %100 = uitofp i32 %97 to float
  %101 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 32782, i32 0 })
  %102 = call %dx.types.ResRet.f32 @dx.op.sampleCmpLevel.f32(i32 224, %dx.types.Handle %93, %dx.types.Handle %101, float 0.000000e+00, float 0.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 9.990000e+02, float 2.000000e+00)
  %103 = extractvalue %dx.types.ResRet.f32 %102, 0
  %104 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 1033 })
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %104, i32 6, i32 undef, float %98, float %99, float %100, float %103, i8 15)
  %105 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 1033 })
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %105, i32 7, i32 undef, float %32, float %31, float %24, float %30, i8 15)
  br label %106

; <label>:106
  ret void
}

declare i32 @dx.op.threadIdInGroup.i32(i32, i32) #0
declare float @dx.op.calculateLOD.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, i1) #1
declare %dx.types.ResRet.f32 @dx.op.sample.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #1
declare %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #1
declare %dx.types.ResRet.f32 @dx.op.sampleCmpLevelZero.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #1
declare %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float, float) #1
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #2
declare %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32) #1
declare %dx.types.ResRet.f32 @dx.op.textureGatherCmp.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #1
declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) #1
declare %dx.types.ResRet.f32 @dx.op.sampleGrad.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float, float, float, float, float, float, float) #1
declare %dx.types.Dimensions @dx.op.getDimensions(i32, %dx.types.Handle, i32) #1
declare %dx.types.ResRet.f32 @dx.op.sampleCmpLevel.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float, float) #1
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #0
declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1) #0

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!16}

!1 = !{i32 1, i32 7}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 7}
!4 = !{!5, !8, null, !10}
!5 = !{!6}
!6 = !{i32 0, %"class.Texture2D<float>"* undef, !"", i32 0, i32 0, i32 1, i32 2, i32 0, !7}
!7 = !{i32 0, i32 9}
!8 = !{!9}
!9 = !{i32 0, %"class.RWBuffer<vector<float, 4> >"* undef, !"", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !7}
!10 = !{!11, !12, !13, !14, !15}
!11 = !{i32 0, %struct.SamplerState* undef, !"", i32 0, i32 0, i32 1, i32 0, null}
!12 = !{i32 1, %struct.SamplerState* undef, !"", i32 0, i32 1, i32 1, i32 0, null}
!13 = !{i32 2, %struct.SamplerState* undef, !"", i32 0, i32 2, i32 1, i32 0, null}
!14 = !{i32 3, %struct.SamplerState* undef, !"", i32 0, i32 3, i32 1, i32 0, null}
!15 = !{i32 4, %struct.SamplerComparisonState* undef, !"", i32 0, i32 4, i32 1, i32 1, null}
!16 = !{void ()* @main, !"main", null, !4, !17}
!17 = !{i32 0, i64 25769803776, i32 4, !18}
!18 = !{i32 2, i32 2, i32 1}

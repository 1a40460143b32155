; Packed bytes, and the results that Direct3D defines and LLVM does not. Finished DXIL for this HLSL (cs_6_6):
;
;   cbuffer In { uint a, b, zero, many; float big, nan, third; };
;   RWBuffer<int4> Out;
;   [numthreads(1, 1, 1)] void main() {
;     Out[0] = unpack_s8s32((int8_t4_packed)a);
;     int4 spread = unpack_s8s32((int8_t4_packed)a) * 2;
;     Out[1] = int4(pack_clamp_s8(spread), pack_clamp_u8(spread), pack_u8((uint4)spread), dot4add_i8packed(a, b, (int)1));
;     Out[2] = int4(a / zero, a % zero, 1u << many, msad4(b, uint2(a, 0), 5).x);
;     Out[3] = int4(big, -big, nan, (uint)-big);
;     Out[4] = int4(f32tof16(big), f32tof16(third), max(nan, 3), saturate(nan));
;   }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
%dx.types.fouri32 = type { i32, i32, i32, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%"class.RWBuffer<vector<int, 4> >" = type { <4 x i32> }
%In = type { i32, i32, i32, i32, float, float, float }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)
  %2 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 2 }, i32 0, i1 false)
  %3 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 13, i32 28 })
  %4 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %3, i32 0)
  %5 = extractvalue %dx.types.CBufRet.i32 %4, 0
  %6 = call %dx.types.fouri32 @dx.op.unpack4x8.i32(i32 219, i8 1, i32 %5)
  %7 = extractvalue %dx.types.fouri32 %6, 0
  %8 = extractvalue %dx.types.fouri32 %6, 1
  %9 = extractvalue %dx.types.fouri32 %6, 2
  %10 = extractvalue %dx.types.fouri32 %6, 3
  %11 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 1028 })
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %11, i32 0, i32 undef, i32 %7, i32 %8, i32 %9, i32 %10, i8 15)
  %12 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %3, i32 0)
  %13 = extractvalue %dx.types.CBufRet.i32 %12, 0
  %14 = call %dx.types.fouri32 @dx.op.unpack4x8.i32(i32 219, i8 1, i32 %13)
  %15 = extractvalue %dx.types.fouri32 %14, 0
  %16 = extractvalue %dx.types.fouri32 %14, 1
  %17 = extractvalue %dx.types.fouri32 %14, 2
  %18 = extractvalue %dx.types.fouri32 %14, 3
  %19 = shl i32 %15, 1
  %20 = shl i32 %16, 1
  %21 = shl i32 %17, 1
  %22 = shl i32 %18, 1
  %23 = call i32 @dx.op.pack4x8.i32(i32 220, i8 2, i32 %19, i32 %20, i32 %21, i32 %22)
  %24 = call i32 @dx.op.pack4x8.i32(i32 220, i8 1, i32 %19, i32 %20, i32 %21, i32 %22)
  %25 = call i32 @dx.op.pack4x8.i32(i32 220, i8 0, i32 %19, i32 %20, i32 %21, i32 %22)
  %26 = extractvalue %dx.types.CBufRet.i32 %12, 1
  %27 = call i32 @dx.op.dot4AddPacked.i32(i32 163, i32 1, i32 %13, i32 %26)
  %28 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 1028 })
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %28, i32 1, i32 undef, i32 %23, i32 %24, i32 %25, i32 %27, i8 15)
  %29 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %3, i32 0)
  %30 = extractvalue %dx.types.CBufRet.i32 %29, 0
  %31 = extractvalue %dx.types.CBufRet.i32 %29, 2
  %32 = udiv i32 %30, %31
  %33 = urem i32 %30, %31
  %34 = extractvalue %dx.types.CBufRet.i32 %29, 3
  %35 = and i32 %34, 31
  %36 = shl i32 1, %35
  %37 = extractvalue %dx.types.CBufRet.i32 %29, 1
  %38 = call i32 @dx.op.tertiary.i32(i32 50, i32 %37, i32 %30, i32 5)
  %39 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 1028 })
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %39, i32 2, i32 undef, i32 %32, i32 %33, i32 %36, i32 %38, i8 15)
  %40 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %3, i32 1)
  %41 = extractvalue %dx.types.CBufRet.f32 %40, 0
  %42 = fptosi float %41 to i32
  %43 = fsub fast float -0.000000e+00, %41
  %44 = fptosi float %43 to i32
  %45 = extractvalue %dx.types.CBufRet.f32 %40, 1
  %46 = fptosi float %45 to i32
  %47 = fptoui float %43 to i32
  %48 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 1028 })
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %48, i32 3, i32 undef, i32 %42, i32 %44, i32 %46, i32 %47, i8 15)
  %49 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %3, i32 1)
  %50 = extractvalue %dx.types.CBufRet.f32 %49, 0
  %51 = call i32 @dx.op.legacyF32ToF16(i32 130, float %50)
  %52 = extractvalue %dx.types.CBufRet.f32 %49, 2
  %53 = call i32 @dx.op.legacyF32ToF16(i32 130, float %52)
  %54 = extractvalue %dx.types.CBufRet.f32 %49, 1
  %55 = call float @dx.op.binary.f32(i32 35, float %54, float 3.000000e+00)
  %56 = fptosi float %55 to i32
  %57 = call float @dx.op.unary.f32(i32 7, float %54)
  %58 = fptosi float %57 to i32
  %59 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 1028 })
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %59, i32 4, i32 undef, i32 %51, i32 %53, i32 %56, i32 %58, i8 15)
  ret void
}

declare %dx.types.fouri32 @dx.op.unpack4x8.i32(i32, i8, i32) #0
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1
declare i32 @dx.op.pack4x8.i32(i32, i8, i32, i32, i32, i32) #0
declare i32 @dx.op.dot4AddPacked.i32(i32, i32, i32, i32) #0
declare i32 @dx.op.tertiary.i32(i32, i32, i32, i32) #0
declare i32 @dx.op.legacyF32ToF16(i32, float) #0
declare float @dx.op.binary.f32(i32, float, float) #0
declare float @dx.op.unary.f32(i32, float) #0
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #2
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32) #2
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #0
declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1) #0

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { nounwind readonly }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!10}

!1 = !{i32 1, i32 6}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 6}
!4 = !{null, !5, !8, null}
!5 = !{!6}
!6 = !{i32 0, %"class.RWBuffer<vector<int, 4> >"* undef, !"", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !7}
!7 = !{i32 0, i32 4}
!8 = !{!9}
!9 = !{i32 0, %In* undef, !"", i32 0, i32 0, i32 1, i32 28, null}
!10 = !{void ()* @main, !"main", null, !4, !11}
!11 = !{i32 0, i64 128, i32 4, !12}
!12 = !{i32 1, i32 1, i32 1}

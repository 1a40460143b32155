; Without native 16-bit types, a 16-bit value takes 32 bits in a buffer. Finished DXIL for this HLSL (cs_6_0):
;
;   cbuffer In { min16float scale; min16int step; };
;   struct Pair { min16float x; min16int n; };
;   RWStructuredBuffer<Pair> Out;
;   [numthreads(1, 1, 1)] void main() {
;     Out[1].x = Out[0].x * scale;
;     Out[1].n = Out[0].n + step;
;   }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f16 = type { half, half, half, half, i32 }
%dx.types.CBufRet.f16 = type { half, half, half, half }
%dx.types.ResRet.i16 = type { i16, i16, i16, i16, i32 }
%dx.types.CBufRet.i16 = type { i16, i16, i16, i16 }
%"hostlayout.class.RWStructuredBuffer<Pair>" = type { %hostlayout.struct.Pair }
%hostlayout.struct.Pair = type { float, i32 }
%hostlayout.In = type { float, i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %2 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %3 = call %dx.types.ResRet.f16 @dx.op.bufferLoad.f16(i32 68, %dx.types.Handle %1, i32 0, i32 0)
  %4 = extractvalue %dx.types.ResRet.f16 %3, 0
  %5 = call %dx.types.CBufRet.f16 @dx.op.cbufferLoadLegacy.f16(i32 59, %dx.types.Handle %2, i32 0)
  %6 = extractvalue %dx.types.CBufRet.f16 %5, 0
  %7 = fmul fast half %6, %4
  call void @dx.op.bufferStore.f16(i32 69, %dx.types.Handle %1, i32 1, i32 0, half %7, half undef, half undef, half undef, i8 1)
  %8 = call %dx.types.ResRet.i16 @dx.op.bufferLoad.i16(i32 68, %dx.types.Handle %1, i32 0, i32 4)
  %9 = extractvalue %dx.types.ResRet.i16 %8, 0
  %10 = call %dx.types.CBufRet.i16 @dx.op.cbufferLoadLegacy.i16(i32 59, %dx.types.Handle %2, i32 0)
  %11 = extractvalue %dx.types.CBufRet.i16 %10, 1
  %12 = add nsw i16 %11, %9
  call void @dx.op.bufferStore.i16(i32 69, %dx.types.Handle %1, i32 1, i32 4, i16 %12, i16 undef, i16 undef, i16 undef, i8 1)
  ret void
}

declare %dx.types.CBufRet.i16 @dx.op.cbufferLoadLegacy.i16(i32, %dx.types.Handle, i32) #0
declare %dx.types.CBufRet.f16 @dx.op.cbufferLoadLegacy.f16(i32, %dx.types.Handle, i32) #0
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0
declare %dx.types.ResRet.f16 @dx.op.bufferLoad.f16(i32, %dx.types.Handle, i32, i32) #0
declare void @dx.op.bufferStore.f16(i32, %dx.types.Handle, i32, i32, half, half, half, half, i8) #1
declare %dx.types.ResRet.i16 @dx.op.bufferLoad.i16(i32, %dx.types.Handle, i32, i32) #0
declare void @dx.op.bufferStore.i16(i32, %dx.types.Handle, i32, i32, i16, i16, i16, i16, i8) #1

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!9}

!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{null, !5, !7, null}
!5 = !{!6}
!6 = !{i32 0, %"hostlayout.class.RWStructuredBuffer<Pair>"* undef, !"", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !2}
!7 = !{!8}
!8 = !{i32 0, %hostlayout.In* undef, !"", i32 0, i32 0, i32 1, i32 8, null}
!9 = !{void ()* @main, !"main", null, !4, !10}
!10 = !{i32 0, i64 48, i32 4, !11}
!11 = !{i32 1, i32 1, i32 1}

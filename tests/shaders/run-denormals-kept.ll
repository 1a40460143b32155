; A function can ask for denormal floats to be kept. Finished DXIL for this HLSL (cs_6_2 -denorm preserve):
;
;   RWBuffer<float> Out;
;   [numthreads(1, 1, 1)] void main() {
;     Out[2] = Out[0] * 1024;
;     Out[3] = Out[1] / 1024;
;   }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.RWBuffer<float>" = type { float }

define void @main() #0 {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %2 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %1, i32 0, i32 undef)
  %3 = extractvalue %dx.types.ResRet.f32 %2, 0
  %4 = fmul fast float %3, 1.024000e+03
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %1, i32 2, i32 undef, float %4, float %4, float %4, float %4, i8 15)
  %5 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %1, i32 1, i32 undef)
  %6 = extractvalue %dx.types.ResRet.f32 %5, 0
  %7 = fmul fast float %6, 9.765625e-04
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %1, i32 3, i32 undef, float %7, float %7, float %7, float %7, i8 15)
  ret void
}

declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32) #1
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #2
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1

attributes #0 = { "fp32-denorm-mode"="preserve" }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!8}

!1 = !{i32 1, i32 2}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 2}
!4 = !{null, !5, null, null}
!5 = !{!6}
!6 = !{i32 0, %"class.RWBuffer<float>"* undef, !"", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !7}
!7 = !{i32 0, i32 9}
!8 = !{void ()* @main, !"main", null, !4, !9}
!9 = !{i32 4, !10}
!10 = !{i32 1, i32 1, i32 1}

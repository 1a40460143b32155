; Each atomic operation on buffers and a texture, in 32 and 64 bits, and counters in both directions. Finished DXIL
; for this HLSL (cs_6_6):
;
;   RWBuffer<int> Signed : register(u0);
;   RWStructuredBuffer<uint64_t> Wide : register(u1);
;   RWTexture2D<uint> Picture : register(u2);
;   AppendStructuredBuffer<uint> Pushed : register(u3);
;   ConsumeStructuredBuffer<uint> Popped : register(u4);
;   [numthreads(4, 1, 1)] void main(int t : SV_GroupIndex) {
;     int old;
;     InterlockedMin(Signed[0], t - 2);
;     InterlockedMax(Signed[1], t - 2);
;     InterlockedAnd(Signed[2], ~(1 << t));
;     InterlockedXor(Signed[3], 3 << t);
;     InterlockedExchange(Signed[4], 5, old);
;     InterlockedAdd(Signed[5], old);
;     InterlockedAdd(Wide[0], 0x80000000ull);
;     InterlockedMax(Wide[1], (uint64_t)(int64_t)(t - 1));
;     InterlockedCompareStore(Wide[2], 1ull << 40, 3ull);
;     InterlockedOr(Picture[uint2(t & 1, 1)], 1u << t);
;     InterlockedMin(Picture[uint2(0, 0)], uint(t - 1));
;     Pushed.Append(Popped.Consume());
;   }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%"class.RWBuffer<int>" = type { i32 }
%"class.RWStructuredBuffer<unsigned long long>" = type { i64 }
%"class.RWTexture2D<unsigned int>" = type { i32 }
%"class.AppendStructuredBuffer<unsigned int>" = type { i32 }
%"class.ConsumeStructuredBuffer<unsigned int>" = type { i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 4, i32 4, i32 0, i8 1 }, i32 4, i1 false)
  %2 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 3, i32 3, i32 0, i8 1 }, i32 3, i1 false)
  %3 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 2, i32 2, i32 0, i8 1 }, i32 2, i1 false)
  %4 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 1, i32 1, i32 0, i8 1 }, i32 1, i1 false)
  %5 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)
  %6 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %7 = add nsw i32 %6, -2
  %8 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %5, %dx.types.ResourceProperties { i32 4106, i32 260 })
  %9 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %8, i32 4, i32 0, i32 undef, i32 undef, i32 %7)
  %10 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %5, %dx.types.ResourceProperties { i32 4106, i32 260 })
  %11 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %10, i32 5, i32 1, i32 undef, i32 undef, i32 %7)
  %12 = and i32 %6, 31
  %13 = shl i32 1, %12
  %14 = xor i32 %13, -1
  %15 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %5, %dx.types.ResourceProperties { i32 4106, i32 260 })
  %16 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %15, i32 1, i32 2, i32 undef, i32 undef, i32 %14)
  %17 = shl i32 3, %12
  %18 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %5, %dx.types.ResourceProperties { i32 4106, i32 260 })
  %19 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %18, i32 3, i32 3, i32 undef, i32 undef, i32 %17)
  %20 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %5, %dx.types.ResourceProperties { i32 4106, i32 260 })
  %21 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %20, i32 8, i32 4, i32 undef, i32 undef, i32 5)
  %22 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %5, %dx.types.ResourceProperties { i32 4106, i32 260 })
  %23 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %22, i32 0, i32 5, i32 undef, i32 undef, i32 %21)
  %24 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %4, %dx.types.ResourceProperties { i32 4108, i32 8 })
  %25 = call i64 @dx.op.atomicBinOp.i64(i32 78, %dx.types.Handle %24, i32 0, i32 0, i32 0, i32 undef, i64 2147483648)
  %26 = add nsw i32 %6, -1
  %27 = sext i32 %26 to i64
  %28 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %4, %dx.types.ResourceProperties { i32 4108, i32 8 })
  %29 = call i64 @dx.op.atomicBinOp.i64(i32 78, %dx.types.Handle %28, i32 7, i32 1, i32 0, i32 undef, i64 %27)
  %30 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %4, %dx.types.ResourceProperties { i32 4108, i32 8 })
  %31 = call i64 @dx.op.atomicCompareExchange.i64(i32 79, %dx.types.Handle %30, i32 2, i32 0, i32 undef, i64 1099511627776, i64 3)
  %32 = and i32 %6, 1
  %33 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 4098, i32 261 })
  %34 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %33, i32 2, i32 %32, i32 1, i32 undef, i32 %13)
  %35 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 4098, i32 261 })
  %36 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %35, i32 6, i32 0, i32 0, i32 undef, i32 %26)
  %37 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 36876, i32 4 })
  %38 = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %37, i8 -1)
  %39 = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %37, i32 %38, i32 0, i8 1, i32 4)
  %40 = extractvalue %dx.types.ResRet.i32 %39, 0
  %41 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 36876, i32 4 })
  %42 = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %41, i8 1)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %41, i32 %42, i32 0, i32 %40, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32) #1
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32) #2
declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #1
declare i64 @dx.op.atomicBinOp.i64(i32, %dx.types.Handle, i32, i32, i32, i32, i64) #1
declare i64 @dx.op.atomicCompareExchange.i64(i32, %dx.types.Handle, i32, i32, i32, i64, i64) #1
declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8) #1
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #0
declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1) #0

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { nounwind readonly }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!15}

!1 = !{i32 1, i32 6}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 6}
!4 = !{null, !5, null, null}
!5 = !{!6, !8, !10, !12, !14}
!6 = !{i32 0, %"class.RWBuffer<int>"* undef, !"", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !7}
!7 = !{i32 0, i32 4}
!8 = !{i32 1, %"class.RWStructuredBuffer<unsigned long long>"* undef, !"", i32 0, i32 1, i32 1, i32 12, i1 false, i1 false, i1 false, !9}
!9 = !{i32 1, i32 8, i32 3, i32 1}
!10 = !{i32 2, %"class.RWTexture2D<unsigned int>"* undef, !"", i32 0, i32 2, i32 1, i32 2, i1 false, i1 false, i1 false, !11}
!11 = !{i32 0, i32 5}
!12 = !{i32 3, %"class.AppendStructuredBuffer<unsigned int>"* undef, !"", i32 0, i32 3, i32 1, i32 12, i1 false, i1 true, i1 false, !13}
!13 = !{i32 1, i32 4}
!14 = !{i32 4, %"class.ConsumeStructuredBuffer<unsigned int>"* undef, !"", i32 0, i32 4, i32 1, i32 12, i1 false, i1 true, i1 false, !13}
!15 = !{void ()* @main, !"main", null, !4, !16}
!16 = !{i32 0, i64 1048592, i32 4, !17}
!17 = !{i32 4, i32 1, i32 1}

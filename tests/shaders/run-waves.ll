; Wave operations in a full wave of 4 and a partial one of 2. Finished DXIL for this HLSL (cs_6_5):
;
;   StructuredBuffer<int> In;
;   struct Row { int v[15]; };
;   RWStructuredBuffer<Row> Out;
;   [numthreads(6, 1, 1)] void main(uint t : SV_GroupIndex) {
;     int x = In[t];
;     uint4 same = WaveMatch(x);
;     Row row = { WaveGetLaneIndex(), WaveGetLaneCount(), WaveIsFirstLane(), WaveActiveAnyTrue(x == 7),
;       WaveActiveAllTrue(x < 7), WaveActiveProduct(x), WaveActiveMin(x), WaveActiveMax((uint)x), same.x,
;       WaveMultiPrefixSum(t + 1, same), WaveMultiPrefixProduct(t + 2, same), WaveMultiPrefixCountBits(true, same),
;       WaveMultiPrefixBitAnd(t + 8, same), WavePrefixSum(x), WaveReadLaneAt(x, 1) };
;     Out[t] = row;
;   }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%dx.types.fouri32 = type { i32, i32, i32, i32 }
%"class.StructuredBuffer<int>" = type { i32 }
%"class.RWStructuredBuffer<Row>" = type { %struct.Row }
%struct.Row = type { [15 x i32] }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %2 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %3 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %4 = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %2, i32 %3, i32 0, i8 1, i32 4)
  %5 = extractvalue %dx.types.ResRet.i32 %4, 0
  %6 = call %dx.types.fouri32 @dx.op.waveMatch.i32(i32 165, i32 %5)
  %7 = extractvalue %dx.types.fouri32 %6, 0
  %8 = extractvalue %dx.types.fouri32 %6, 1
  %9 = extractvalue %dx.types.fouri32 %6, 2
  %10 = extractvalue %dx.types.fouri32 %6, 3
  %11 = call i32 @dx.op.waveGetLaneIndex(i32 111)
  %12 = call i32 @dx.op.waveGetLaneCount(i32 112)
  %13 = call i1 @dx.op.waveIsFirstLane(i32 110)
  %14 = zext i1 %13 to i32
  %15 = icmp eq i32 %5, 7
  %16 = call i1 @dx.op.waveAnyTrue(i32 113, i1 %15)
  %17 = zext i1 %16 to i32
  %18 = icmp slt i32 %5, 7
  %19 = call i1 @dx.op.waveAllTrue(i32 114, i1 %18)
  %20 = zext i1 %19 to i32
  %21 = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %5, i8 1, i8 0)
  %22 = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %5, i8 2, i8 0)
  %23 = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %5, i8 3, i8 1)
  %24 = add i32 %3, 1
  %25 = call i32 @dx.op.waveMultiPrefixOp.i32(i32 166, i32 %24, i32 %7, i32 %8, i32 %9, i32 %10, i8 0, i8 1)
  %26 = add i32 %3, 2
  %27 = call i32 @dx.op.waveMultiPrefixOp.i32(i32 166, i32 %26, i32 %7, i32 %8, i32 %9, i32 %10, i8 4, i8 1)
  %28 = call i32 @dx.op.waveMultiPrefixBitCount(i32 167, i1 true, i32 %7, i32 %8, i32 %9, i32 %10)
  %29 = add i32 %3, 8
  %30 = call i32 @dx.op.waveMultiPrefixOp.i32(i32 166, i32 %29, i32 %7, i32 %8, i32 %9, i32 %10, i8 1, i8 0)
  %31 = call i32 @dx.op.wavePrefixOp.i32(i32 121, i32 %5, i8 0, i8 0)
  %32 = call i32 @dx.op.waveReadLaneAt.i32(i32 117, i32 %5, i32 1)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 0, i32 %11, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 4, i32 %12, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 8, i32 %14, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 12, i32 %17, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 16, i32 %20, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 20, i32 %21, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 24, i32 %22, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 28, i32 %23, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 32, i32 %7, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 36, i32 %25, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 40, i32 %27, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 44, i32 %28, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 48, i32 %30, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 52, i32 %31, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 %3, i32 56, i32 %32, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32) #1
declare %dx.types.fouri32 @dx.op.waveMatch.i32(i32, i32) #2
declare i32 @dx.op.waveGetLaneIndex(i32) #1
declare i32 @dx.op.waveGetLaneCount(i32) #0
declare i1 @dx.op.waveIsFirstLane(i32) #2
declare i1 @dx.op.waveAllTrue(i32, i1) #2
declare i1 @dx.op.waveAnyTrue(i32, i1) #2
declare i32 @dx.op.wavePrefixOp.i32(i32, i32, i8, i8) #2
declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8) #2
declare i32 @dx.op.waveMultiPrefixOp.i32(i32, i32, i32, i32, i32, i32, i8, i8) #2
declare i32 @dx.op.waveMultiPrefixBitCount(i32, i1, i32, i32, i32, i32) #2
declare i32 @dx.op.waveReadLaneAt.i32(i32, i32, i32) #2
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32) #2
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!11}

!1 = !{i32 1, i32 5}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 5}
!4 = !{!5, !8, null, null}
!5 = !{!6}
!6 = !{i32 0, %"class.StructuredBuffer<int>"* undef, !"", i32 0, i32 0, i32 1, i32 12, i32 0, !7}
!7 = !{i32 1, i32 4}
!8 = !{!9}
!9 = !{i32 0, %"class.RWStructuredBuffer<Row>"* undef, !"", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !10}
!10 = !{i32 1, i32 60}
!11 = !{void ()* @main, !"main", null, !4, !12}
!12 = !{i32 0, i64 524304, i32 4, !13}
!13 = !{i32 6, i32 1, i32 1}

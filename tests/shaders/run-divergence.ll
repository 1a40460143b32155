; The active lanes in and after a loop with `continue` and `break`, in a switch that falls through, and after a
; return. Finished DXIL for this HLSL (cs_6_0):
;
;   RWStructuredBuffer<uint> Out;
;   uint active() { return WaveActiveBallot(true).x; }
;   [numthreads(8, 1, 1)] void main(uint lane : SV_GroupIndex) {
;     uint sum = 0;
;     [loop] for (uint i = 0;; i++) {
;       if (i > lane / 2) { Out[lane * 5 + 1] = active(); break; }
;       if ((lane + i) & 1) continue;
;       sum += active();
;     }
;     Out[lane * 5] = sum;
;     Out[lane * 5 + 2] = active();
;     uint seen = 0;
;     switch (lane & 3) {
;       case 0: seen = active();
;       case 1: seen += active() << 8; break;
;       case 2: seen = WaveActiveBitOr(1u << lane); break;
;       default: seen = active();
;     }
;     Out[lane * 5 + 3] = seen;
;     if (lane == 5) return;
;     Out[lane * 5 + 4] = active();
;   }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.fouri32 = type { i32, i32, i32, i32 }
%"class.RWStructuredBuffer<unsigned int>" = type { i32 }

@dx.break.cond = internal constant [1 x i32] zeroinitializer

define void @main() {
  %1 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0)
  %2 = icmp eq i32 %1, 0
  %3 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %4 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %5 = mul i32 %4, 5
  br label %6

; <label>:6
  %7 = phi i32 [ 0, %0 ], [ %24, %23 ]
  %8 = phi i32 [ 0, %0 ], [ %25, %23 ]
  %9 = lshr i32 %4, 1
  %10 = icmp ugt i32 %8, %9
  br i1 %10, label %11, label %15

; <label>:11
  %12 = call %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116, i1 true)
  %13 = extractvalue %dx.types.fouri32 %12, 0
  %14 = add i32 %5, 1
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %3, i32 %14, i32 0, i32 %13, i32 undef, i32 undef, i32 undef, i8 1)
  br i1 %2, label %26, label %23

; <label>:15
  %16 = add i32 %8, %4
  %17 = and i32 %16, 1
  %18 = icmp eq i32 %17, 0
  br i1 %18, label %19, label %23

; <label>:19
  %20 = call %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116, i1 true)
  %21 = extractvalue %dx.types.fouri32 %20, 0
  %22 = add i32 %21, %7
  br label %23

; <label>:23
  %24 = phi i32 [ %7, %11 ], [ %7, %15 ], [ %22, %19 ]
  %25 = add i32 %8, 1
  br label %6, !llvm.loop !11

; <label>:26
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %3, i32 %5, i32 0, i32 %7, i32 undef, i32 undef, i32 undef, i8 1)
  %27 = call %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116, i1 true)
  %28 = extractvalue %dx.types.fouri32 %27, 0
  %29 = add i32 %5, 2
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %3, i32 %29, i32 0, i32 %28, i32 undef, i32 undef, i32 undef, i8 1)
  %30 = and i32 %4, 3
  switch i32 %30, label %44 [
    i32 0, label %31
    i32 1, label %34
    i32 2, label %40
  ]

; <label>:31
  %32 = call %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116, i1 true)
  %33 = extractvalue %dx.types.fouri32 %32, 0
  br label %34

; <label>:34
  %35 = phi i32 [ 0, %26 ], [ %33, %31 ]
  %36 = call %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116, i1 true)
  %37 = extractvalue %dx.types.fouri32 %36, 0
  %38 = shl i32 %37, 8
  %39 = add i32 %38, %35
  br label %47

; <label>:40
  %41 = and i32 %4, 31
  %42 = shl i32 1, %41
  %43 = call i32 @dx.op.waveActiveBit.i32(i32 120, i32 %42, i8 1)
  br label %47

; <label>:44
  %45 = call %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116, i1 true)
  %46 = extractvalue %dx.types.fouri32 %45, 0
  br label %47

; <label>:47
  %48 = phi i32 [ %46, %44 ], [ %43, %40 ], [ %39, %34 ]
  %49 = add i32 %5, 3
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %3, i32 %49, i32 0, i32 %48, i32 undef, i32 undef, i32 undef, i8 1)
  %50 = icmp eq i32 %4, 5
  br i1 %50, label %55, label %51

; <label>:51
  %52 = call %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116, i1 true)
  %53 = extractvalue %dx.types.fouri32 %52, 0
  %54 = add i32 %5, 4
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %3, i32 %54, i32 0, i32 %53, i32 undef, i32 undef, i32 undef, i8 1)
  br label %55

; <label>:55
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0
declare i32 @dx.op.waveActiveBit.i32(i32, i32, i8) #1
declare %dx.types.fouri32 @dx.op.waveActiveBallot(i32, i1) #1
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { nounwind readonly }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!8}

!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{null, !5, null, null}
!5 = !{!6}
!6 = !{i32 0, %"class.RWStructuredBuffer<unsigned int>"* undef, !"", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !7}
!7 = !{i32 1, i32 4}
!8 = !{void ()* @main, !"main", null, !4, !9}
!9 = !{i32 0, i64 524304, i32 4, !10}
!10 = !{i32 8, i32 1, i32 1}
!11 = distinct !{!11, !12}
!12 = !{!"llvm.loop.unroll.disable"}

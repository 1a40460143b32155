; Waves meet at barriers in a loop, groups do not share memory, and one wave may spin on a later one. Finished DXIL
; for this HLSL (cs_6_0):
;
;   globallycoherent RWStructuredBuffer<uint> Out;
;   groupshared uint sums[16];
;   groupshared uint flag;
;   [numthreads(4, 2, 2)] void main(uint t : SV_GroupIndex, uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID) {
;     sums[t] = id.x + 10 * id.y + 100 * id.z;
;     flag = 0;
;     [loop] for (uint step = 8; step > 0; step /= 2) {
;       GroupMemoryBarrierWithGroupSync();
;       if (t < step) sums[t] += sums[t + step];
;     }
;     uint seen = 0;
;     if (t == 15) InterlockedMax(flag, 7);
;     if (t == 0) {
;       do InterlockedCompareExchange(flag, 7, 8, seen); while (seen == 0);
;       Out[group.y * 2 + group.x] = sums[0] * 100 + seen * 10 + flag;
;     }
;   }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%"class.RWStructuredBuffer<unsigned int>" = type { i32 }

@"\01?sums@@3PAIA" = external addrspace(3) global [16 x i32], align 4
@"\01?flag@@3IA" = external addrspace(3) global i32, align 4

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %2 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %3 = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %4 = call i32 @dx.op.threadId.i32(i32 93, i32 1)
  %5 = call i32 @dx.op.threadId.i32(i32 93, i32 2)
  %6 = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  %7 = mul i32 %4, 10
  %8 = add i32 %7, %3
  %9 = mul i32 %5, 100
  %10 = add i32 %8, %9
  %11 = getelementptr [16 x i32], [16 x i32] addrspace(3)* @"\01?sums@@3PAIA", i32 0, i32 %2
  store i32 %10, i32 addrspace(3)* %11, align 4, !tbaa !11
  store i32 0, i32 addrspace(3)* @"\01?flag@@3IA", align 4, !tbaa !11
  br label %12

; <label>:12
  %13 = phi i32 [ 8, %0 ], [ %22, %21 ]
  call void @dx.op.barrier(i32 80, i32 9)
  %14 = icmp ult i32 %2, %13
  br i1 %14, label %15, label %21

; <label>:15
  %16 = add i32 %13, %2
  %17 = getelementptr [16 x i32], [16 x i32] addrspace(3)* @"\01?sums@@3PAIA", i32 0, i32 %16
  %18 = load i32, i32 addrspace(3)* %17, align 4, !tbaa !11
  %19 = load i32, i32 addrspace(3)* %11, align 4, !tbaa !11
  %20 = add i32 %19, %18
  store i32 %20, i32 addrspace(3)* %11, align 4, !tbaa !11
  br label %21

; <label>:21
  %22 = lshr i32 %13, 1
  %23 = icmp eq i32 %22, 0
  br i1 %23, label %24, label %12, !llvm.loop !15

; <label>:24
  %25 = call i32 @dx.op.groupId.i32(i32 94, i32 1)
  %26 = icmp eq i32 %2, 15
  br i1 %26, label %27, label %29

; <label>:27
  %28 = atomicrmw umax i32 addrspace(3)* @"\01?flag@@3IA", i32 7 seq_cst
  br label %29

; <label>:29
  %30 = icmp eq i32 %2, 0
  br i1 %30, label %31, label %45

; <label>:31
  br label %32

; <label>:32
  %33 = cmpxchg i32 addrspace(3)* @"\01?flag@@3IA", i32 7, i32 8 seq_cst seq_cst
  %34 = extractvalue { i32, i1 } %33, 0
  %35 = icmp eq i32 %34, 0
  br i1 %35, label %32, label %36

; <label>:36
  %37 = load i32, i32 addrspace(3)* getelementptr inbounds ([16 x i32], [16 x i32] addrspace(3)* @"\01?sums@@3PAIA", i32 0, i32 0), align 4, !tbaa !11
  %38 = mul i32 %37, 100
  %39 = mul i32 %34, 10
  %40 = add i32 %38, %39
  %41 = load i32, i32 addrspace(3)* @"\01?flag@@3IA", align 4, !tbaa !11
  %42 = add i32 %40, %41
  %43 = shl i32 %25, 1
  %44 = add i32 %43, %6
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 %44, i32 0, i32 %42, i32 undef, i32 undef, i32 undef, i8 1)
  br label %45

; <label>:45
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0
declare i32 @dx.op.threadId.i32(i32, i32) #0
declare i32 @dx.op.groupId.i32(i32, i32) #0
declare void @dx.op.barrier(i32, i32) #1
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #3

attributes #0 = { nounwind readnone }
attributes #1 = { noduplicate nounwind }
attributes #2 = { nounwind readonly }
attributes #3 = { nounwind }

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
!6 = !{i32 0, %"class.RWStructuredBuffer<unsigned int>"* undef, !"", i32 0, i32 0, i32 1, i32 12, i1 true, i1 false, i1 false, !7}
!7 = !{i32 1, i32 4}
!8 = !{void ()* @main, !"main", null, !4, !9}
!9 = !{i32 0, i64 16, i32 4, !10}
!10 = !{i32 4, i32 2, i32 2}
!11 = !{!12, !12, i64 0}
!12 = !{!"int", !13, i64 0}
!13 = !{!"omnipotent char", !14, i64 0}
!14 = !{!"Simple C/C++ TBAA"}
!15 = distinct !{!15, !16}
!16 = !{!"llvm.loop.unroll.disable"}

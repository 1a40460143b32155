; Descriptor heaps, an unbounded array, and a function that is not inlined. Finished DXIL for this HLSL (cs_6_6):
;
;   Buffer<uint> Tables[] : register(t2, space1);
;   static uint total = 100;
;   [noinline] uint squares(uint n) {
;     uint sum = 0;
;     [loop] for (uint i = 1; i <= n; i++) sum += i * i;
;     return sum;
;   }
;   [numthreads(3, 1, 1)] void main(uint t : SV_GroupIndex) {
;     RWStructuredBuffer<uint> Out = ResourceDescriptorHeap[5];
;     ByteAddressBuffer Each = ResourceDescriptorHeap[NonUniformResourceIndex(t & 1)];
;     if (t != 1) total += squares(Tables[NonUniformResourceIndex(t)][0]);
;     Out[t] = total + Each.Load(0);
;   }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%"class.Buffer<unsigned int>" = type { i32 }

define void @main() {
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %2 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 5, i1 false, i1 false)
  %3 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 4108, i32 4 })
  %4 = and i32 %1, 1
  %5 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %4, i1 false, i1 true)
  %6 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %5, %dx.types.ResourceProperties { i32 11, i32 0 })
  %7 = icmp eq i32 %1, 1
  br i1 %7, label %16, label %8

; <label>:8
  %9 = add i32 %1, 2
  %10 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 2, i32 -1, i32 1, i8 0 }, i32 %9, i1 true)
  %11 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %10, %dx.types.ResourceProperties { i32 10, i32 261 })
  %12 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %11, i32 0, i32 undef)
  %13 = extractvalue %dx.types.ResRet.i32 %12, 0
  %14 = call fastcc i32 @"\01?squares@@YAII@Z"(i32 %13)
  %15 = add i32 %14, 100
  br label %16

; <label>:16
  %17 = phi i32 [ %15, %8 ], [ 100, %0 ]
  %18 = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %6, i32 0, i32 undef, i8 1, i32 4)
  %19 = extractvalue %dx.types.ResRet.i32 %18, 0
  %20 = add i32 %19, %17
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %3, i32 %1, i32 0, i32 %20, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  ret void
}

define internal fastcc i32 @"\01?squares@@YAII@Z"(i32 %n) #0 {
  %1 = icmp eq i32 %n, 0
  br i1 %1, label %4, label %2

; <label>:2
  br label %6

; <label>:3
  br label %4

; <label>:4
  %5 = phi i32 [ 0, %0 ], [ %10, %3 ]
  ret i32 %5

; <label>:6
  %7 = phi i32 [ %10, %6 ], [ 0, %2 ]
  %8 = phi i32 [ %11, %6 ], [ 1, %2 ]
  %9 = mul i32 %8, %8
  %10 = add i32 %9, %7
  %11 = add i32 %8, 1
  %12 = icmp ugt i32 %11, %n
  br i1 %12, label %3, label %6, !llvm.loop !11
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #1
declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1) #1
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32) #2
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #3
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32) #3
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #1
declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1) #1

attributes #0 = { noinline nounwind readnone }
attributes #1 = { nounwind readnone }
attributes #2 = { nounwind }
attributes #3 = { nounwind readonly }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!8}

!1 = !{i32 1, i32 6}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 6}
!4 = !{!5, null, null, null}
!5 = !{!6}
!6 = !{i32 0, [0 x %"class.Buffer<unsigned int>"]* undef, !"", i32 1, i32 2, i32 -1, i32 10, i32 0, !7}
!7 = !{i32 0, i32 5}
!8 = !{void ()* @main, !"main", null, !4, !9}
!9 = !{i32 0, i64 1073741824, i32 4, !10}
!10 = !{i32 3, i32 1, i32 1}
!11 = distinct !{!11, !12}
!12 = !{!"llvm.loop.unroll.disable"}

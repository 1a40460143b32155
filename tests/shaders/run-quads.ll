; From shader model 6.6 a quad is a 2x2 square of threads. Finished DXIL for this HLSL (cs_6_7):
;
;   struct Row { float v[8]; };
;   RWStructuredBuffer<Row> Out;
;   [numthreads(4, 2, 1)] void main(uint2 id : SV_GroupThreadID, uint index : SV_GroupIndex) {
;     float f = id.x * id.x + 10 * id.y * (id.x + 1);
;     Row row = { ddx_coarse(f), ddy_coarse(f), ddx_fine(f), ddy_fine(f), QuadReadAcrossDiagonal(f),
;       QuadReadLaneAt(f, 2), QuadAny(index == 7), QuadAll(index != 7) };
;     Out[index] = row;
;   }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%"class.RWStructuredBuffer<Row>" = type { %struct.Row }
%struct.Row = type { [8 x float] }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)
  %2 = call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 0)
  %3 = call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 1)
  %4 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %5 = mul i32 %2, %2
  %6 = mul i32 %3, 10
  %7 = add i32 %2, 1
  %8 = mul i32 %6, %7
  %9 = add i32 %8, %5
  %10 = uitofp i32 %9 to float
  %11 = call float @dx.op.unary.f32(i32 83, float %10)
  %12 = call float @dx.op.unary.f32(i32 84, float %10)
  %13 = call float @dx.op.unary.f32(i32 85, float %10)
  %14 = call float @dx.op.unary.f32(i32 86, float %10)
  %15 = call float @dx.op.quadOp.f32(i32 123, float %10, i8 2)
  %16 = call float @dx.op.quadReadLaneAt.f32(i32 122, float %10, i32 2)
  %17 = icmp eq i32 %4, 7
  %18 = call i1 @dx.op.quadVote.i1(i32 222, i1 %17, i8 0)
  %19 = uitofp i1 %18 to float
  %20 = icmp ne i32 %4, 7
  %21 = call i1 @dx.op.quadVote.i1(i32 222, i1 %20, i8 1)
  %22 = uitofp i1 %21 to float
  %23 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4620, i32 32 })
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %23, i32 %4, i32 0, float %11, float undef, float undef, float undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %23, i32 %4, i32 4, float %12, float undef, float undef, float undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %23, i32 %4, i32 8, float %13, float undef, float undef, float undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %23, i32 %4, i32 12, float %14, float undef, float undef, float undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %23, i32 %4, i32 16, float %15, float undef, float undef, float undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %23, i32 %4, i32 20, float %16, float undef, float undef, float undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %23, i32 %4, i32 24, float %19, float undef, float undef, float undef, i8 1, i32 4)
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %23, i32 %4, i32 28, float %22, float undef, float undef, float undef, i8 1, i32 4)
  ret void
}

declare i32 @dx.op.threadIdInGroup.i32(i32, i32) #0
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0
declare float @dx.op.unary.f32(i32, float) #0
declare float @dx.op.quadOp.f32(i32, float, i8) #1
declare float @dx.op.quadReadLaneAt.f32(i32, float, i32) #1
declare i1 @dx.op.quadVote.i1(i32, i1, i8) #1
declare void @dx.op.rawBufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8, i32) #1
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #0
declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1) #0

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!8}

!1 = !{i32 1, i32 7}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 7}
!4 = !{null, !5, null, null}
!5 = !{!6}
!6 = !{i32 0, %"class.RWStructuredBuffer<Row>"* undef, !"", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !7}
!7 = !{i32 1, i32 32}
!8 = !{void ()* @main, !"main", null, !4, !9}
!9 = !{i32 0, i64 8590458896, i32 4, !10}
!10 = !{i32 4, i32 2, i32 1}

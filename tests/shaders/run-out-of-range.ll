; What is out of range reads as zero and is not written; a raw buffer checks each component. Finished DXIL for this
; HLSL (cs_6_0):
;
;   ByteAddressBuffer Raw : register(t0);
;   Buffer<uint4> Typed : register(t1);
;   StructuredBuffer<uint2> Pairs : register(t2);
;   Texture2D<uint4> Picture : register(t3);
;   cbuffer Constants { uint4 rows[3]; };
;   RWBuffer<uint4> Out : register(u0);
;   RWByteAddressBuffer Short : register(u1);
;   [numthreads(1, 1, 1)] void main() {
;     uint two = Raw.Load(4), old;
;     Out[0] = Raw.Load4(4);
;     Out[1] = Typed[0];
;     Out[2] = Typed[two];
;     Out[3] = uint4(Pairs[1], Pairs[two << 28]);
;     Out[4] = rows[two];
;     Out[5] = Picture[uint2(two, 0)] + Picture.Load(int3(0, 0, two));
;     Out[-two] = 9;
;     Short.Store3(4, uint3(7, 8, 9));
;     Short.InterlockedAdd(12, 1, old);
;   }

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
%struct.ByteAddressBuffer = type { i32 }
%"class.Buffer<vector<unsigned int, 4> >" = type { <4 x i32> }
%"class.StructuredBuffer<vector<unsigned int, 2> >" = type { <2 x i32> }
%"class.Texture2D<vector<unsigned int, 4> >" = type { <4 x i32>, %"class.Texture2D<vector<unsigned int, 4> >::mips_type" }
%"class.Texture2D<vector<unsigned int, 4> >::mips_type" = type { i32 }
%"class.RWBuffer<vector<unsigned int, 4> >" = type { <4 x i32> }
%struct.RWByteAddressBuffer = type { i32 }
%Constants = type { [3 x <4 x i32>] }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)
  %2 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %3 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 3, i32 3, i1 false)
  %4 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 2, i32 2, i1 false)
  %5 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)
  %6 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %7 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %8 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %6, i32 4, i32 undef)
  %9 = extractvalue %dx.types.ResRet.i32 %8, 0
  %10 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %6, i32 4, i32 undef)
  %11 = extractvalue %dx.types.ResRet.i32 %10, 0
  %12 = extractvalue %dx.types.ResRet.i32 %10, 1
  %13 = extractvalue %dx.types.ResRet.i32 %10, 2
  %14 = extractvalue %dx.types.ResRet.i32 %10, 3
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 0, i32 undef, i32 %11, i32 %12, i32 %13, i32 %14, i8 15)
  %15 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %5, i32 0, i32 undef)
  %16 = extractvalue %dx.types.ResRet.i32 %15, 0
  %17 = extractvalue %dx.types.ResRet.i32 %15, 1
  %18 = extractvalue %dx.types.ResRet.i32 %15, 2
  %19 = extractvalue %dx.types.ResRet.i32 %15, 3
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 1, i32 undef, i32 %16, i32 %17, i32 %18, i32 %19, i8 15)
  %20 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %5, i32 %9, i32 undef)
  %21 = extractvalue %dx.types.ResRet.i32 %20, 0
  %22 = extractvalue %dx.types.ResRet.i32 %20, 1
  %23 = extractvalue %dx.types.ResRet.i32 %20, 2
  %24 = extractvalue %dx.types.ResRet.i32 %20, 3
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 2, i32 undef, i32 %21, i32 %22, i32 %23, i32 %24, i8 15)
  %25 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %4, i32 1, i32 0)
  %26 = extractvalue %dx.types.ResRet.i32 %25, 0
  %27 = extractvalue %dx.types.ResRet.i32 %25, 1
  %28 = shl i32 %9, 28
  %29 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %4, i32 %28, i32 0)
  %30 = extractvalue %dx.types.ResRet.i32 %29, 0
  %31 = extractvalue %dx.types.ResRet.i32 %29, 1
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 3, i32 undef, i32 %26, i32 %27, i32 %30, i32 %31, i8 15)
  %32 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %7, i32 %9)
  %33 = extractvalue %dx.types.CBufRet.i32 %32, 0
  %34 = extractvalue %dx.types.CBufRet.i32 %32, 1
  %35 = extractvalue %dx.types.CBufRet.i32 %32, 2
  %36 = extractvalue %dx.types.CBufRet.i32 %32, 3
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 4, i32 undef, i32 %33, i32 %34, i32 %35, i32 %36, i8 15)
  %37 = call %dx.types.ResRet.i32 @dx.op.textureLoad.i32(i32 66, %dx.types.Handle %3, i32 0, i32 %9, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)
  %38 = extractvalue %dx.types.ResRet.i32 %37, 0
  %39 = extractvalue %dx.types.ResRet.i32 %37, 1
  %40 = extractvalue %dx.types.ResRet.i32 %37, 2
  %41 = extractvalue %dx.types.ResRet.i32 %37, 3
  %42 = call %dx.types.ResRet.i32 @dx.op.textureLoad.i32(i32 66, %dx.types.Handle %3, i32 %9, i32 0, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)
  %43 = extractvalue %dx.types.ResRet.i32 %42, 0
  %44 = extractvalue %dx.types.ResRet.i32 %42, 1
  %45 = extractvalue %dx.types.ResRet.i32 %42, 2
  %46 = extractvalue %dx.types.ResRet.i32 %42, 3
  %47 = add i32 %43, %38
  %48 = add i32 %44, %39
  %49 = add i32 %45, %40
  %50 = add i32 %46, %41
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 5, i32 undef, i32 %47, i32 %48, i32 %49, i32 %50, i8 15)
  %51 = sub i32 0, %9
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 %51, i32 undef, i32 9, i32 9, i32 9, i32 9, i8 15)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 4, i32 undef, i32 7, i32 8, i32 9, i32 undef, i8 7)
  %52 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %1, i32 0, i32 12, i32 undef, i32 undef, i32 1)
  ret void
}

declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #0
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #1
declare %dx.types.ResRet.i32 @dx.op.textureLoad.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) #0
declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #1
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32) #0
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0

attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }

!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!16}

!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{!5, !11, !14, null}
!5 = !{!6, !7, !9, !10}
!6 = !{i32 0, %struct.ByteAddressBuffer* undef, !"", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!7 = !{i32 1, %"class.Buffer<vector<unsigned int, 4> >"* undef, !"", i32 0, i32 1, i32 1, i32 10, i32 0, !8}
!8 = !{i32 0, i32 5}
!9 = !{i32 2, %"class.StructuredBuffer<vector<unsigned int, 2> >"* undef, !"", i32 0, i32 2, i32 1, i32 12, i32 0, !2}
!10 = !{i32 3, %"class.Texture2D<vector<unsigned int, 4> >"* undef, !"", i32 0, i32 3, i32 1, i32 2, i32 0, !8}
!11 = !{!12, !13}
!12 = !{i32 0, %"class.RWBuffer<vector<unsigned int, 4> >"* undef, !"", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !8}
!13 = !{i32 1, %struct.RWByteAddressBuffer* undef, !"", i32 0, i32 1, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!14 = !{!15}
!15 = !{i32 0, %Constants* undef, !"", i32 0, i32 0, i32 1, i32 48, null}
!16 = !{void ()* @main, !"main", null, !4, !17}
!17 = !{i32 0, i64 16, i32 4, !18}
!18 = !{i32 1, i32 1, i32 1}

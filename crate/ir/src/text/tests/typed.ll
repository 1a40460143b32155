target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%struct.Pair = type { i32, float }

@"\01?shared@@3PAIA" = external addrspace(3) global [4 x i32], align 4

; Function Attrs: nounwind
define void @main(%struct.Pair* noalias nocapture sret, i32 %n) #0 {
  %2 = getelementptr inbounds %struct.Pair, %struct.Pair* %0, i32 0, i32 1
  %3 = load float, float* %2, align 4
  %4 = fmul fast float %3, 0x3FB99999A0000000
  call void @llvm.dbg.value(metadata float %4, i64 0, metadata !2, metadata !3)
  %5 = atomicrmw add i32 addrspace(3)* getelementptr inbounds ([4 x i32], [4 x i32] addrspace(3)* @"\01?shared@@3PAIA", i32 0, i32 1), i32 %n singlethread seq_cst
  %6 = icmp eq i32 %5, 0
  br i1 %6, label %7, label %done

; <label>:7                                       ; preds = %1
  %8 = insertelement <2 x i32> <i32 1, i32 1>, i32 %5, i32 0
  br label %done

done:                                             ; preds = %7, %1
  ret void
}

declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

attributes #0 = { nounwind }

!dx.entryPoints = !{!0}

!0 = !{void (%struct.Pair*, i32)* @main, !"main", null, !1}
!1 = !DITemplateValueParameter(name: "n", value: i32 4)
!2 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "x", scope: null)
!3 = !DIExpression(DW_OP_bit_piece, 0, 32)

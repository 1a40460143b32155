; Each `;!` line names a rule, or `ok`, and then pairs of a text and its replacement that break that rule.
;! Sm.WaveSizeValue | i32 16, i32 64, i32 32} | i32 12, i32 64, i32 32}
;! Sm.WaveSizeMaxGreaterThanMin | i32 16, i32 64, i32 32} | i32 64, i32 16, i32 0}
;! Sm.WaveSizePreferredInRange | i32 16, i32 64, i32 32} | i32 16, i32 64, i32 128}
;! Sm.WaveSizeMaxAndPreferredZeroWhenNoRange | i32 16, i32 64, i32 32} | i32 16, i32 0, i32 16}
;! Sm.WaveSizeAllZeroWhenUndefined | i32 16, i32 64, i32 32} | i32 0, i32 64, i32 0}
;! Sm.WaveSizeTagDuplicate | i32 23, !7 | i32 23, !7, i32 23, !7
;! Sm.WaveSizeRangeExpectsThreeParams | i32 16, i32 64, i32 32} | i32 16, i32 64}
;! Sm.IncompatibleThreadGroupDim | i32 8, i32 2, i32 1} | i32 8, i32 3, i32 1}
;! Sm.IncompatibleThreadGroupDim | i32 8, i32 2, i32 1} | i32 6, i32 1, i32 1}
;! Sm.IncompatibleStage | !dx.valver = !{!0} | !dx.valver = !{!9} | !0 = | !9 = !{i32 1, i32 7}\n!0 =
;! Instr.NoIndefiniteDsxy | float 1.0) | float 0x7FF0000000000000)
;! Instr.NoIndefiniteLog | (i32 83, float 1.0) | (i32 23, float 0xFFF0000000000000)
;! Instr.OpConstRange | { i32 4107, i32 0 } | zeroinitializer
;! Instr.HandleNotFromCreateHandle | 78, %dx.types.Handle %sums | 78, %dx.types.Handle %bound
;! Instr.AtomicIntrinNonUAV | { i32 4107, i32 0 } | { i32 11, i32 0 }
;! Meta.FlagsUsage | { i32 0, i32 0, i32 0, i8 1 }, i32 0 | { i32 1, i32 1, i32 0, i8 1 }, i32 1
;! Instr.OpConstRange | i8 1 }, i32 0 | i8 1 }, i32 1
;! Instr.OpConstRange | i8 1 }, i32 0 | i8 4 }, i32 0
;! Instr.ReorderCoherentRequiresSM69 | { i32 4107, i32 0 } | { i32 69643, i32 0 }
;! Sm.IsSpecialFloat | ret void | %nan = call i1 @dx.op.isSpecialFloat.f16(i32 8, half 0xH3C00)\nret void | declare void @llvm | declare i1 @dx.op.isSpecialFloat.f16(i32, half)\ndeclare void @llvm | i64 8590983184 | i64 8590983216
;! ok | ret void | %field = call i32 @dx.op.tertiary.i32(i32 52, i32 1, i32 2, i32 3)\nret void | declare void @llvm | declare i32 @dx.op.tertiary.i32(i32, i32, i32, i32)\ndeclare void @llvm
;! Instr.CallOload | ret void | %field = call i64 @dx.op.tertiary.i64(i32 52, i64 1, i64 2, i64 3)\nret void | declare void @llvm | declare i64 @dx.op.tertiary.i64(i32, i64, i64, i64)\ndeclare void @llvm
;! Sm.Name | !"cs", i32 6, i32 8 | !"cs", i32 6, i32 9
;! ok | i64 8590983184 | i64 1048592
;! Instr.BarrierFlagInvalid | (i32 244, i32 3, i32 3) | (i32 244, i32 3, i32 8)
;! Instr.BarrierRequiresNode | (i32 244, i32 3, i32 3) | (i32 244, i32 4, i32 3)
;! ok | (i32 244, i32 3, i32 3) | (i32 244, i32 15, i32 3)
;! Types.I8 | call void @llvm.lifetime.end(i64 4, i8* %bytes) | store i8 0, i8* %bytes
;! Bitcode.Valid | call void @llvm.lifetime.end(i64 4, | call void @llvm.lifetime.end(i64 %sum,

target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%Bytes = type { i32 }

define void @main() {
  %local = alloca i32
  %bytes = bitcast i32* %local to i8*
  %bound = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)
  %sums = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %bound, %dx.types.ResourceProperties { i32 4107, i32 0 })
  %sum = call i64 @dx.op.atomicBinOp.i64(i32 78, %dx.types.Handle %sums, i32 0, i32 0, i32 undef, i32 undef, i64 1)
  %slope = call float @dx.op.unary.f32(i32 83, float 1.0)
  call void @dx.op.barrierByMemoryType(i32 244, i32 3, i32 3)
  call void @llvm.lifetime.end(i64 4, i8* %bytes)
  ret void
}

declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1)
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
declare i64 @dx.op.atomicBinOp.i64(i32, %dx.types.Handle, i32, i32, i32, i32, i64)
declare float @dx.op.unary.f32(i32, float)
declare void @dx.op.barrierByMemoryType(i32, i32, i32)
declare void @llvm.lifetime.end(i64, i8*)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!4}

!0 = !{i32 1, i32 8}
!1 = !{!"cs", i32 6, i32 8}
!2 = !{null, !{!3}, null, null}
!3 = !{i32 0, %Bytes* undef, !"sums", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, !{i32 3, i32 1}}
!4 = !{void ()* @main, !"main", null, !2, !5}
!5 = !{i32 0, i64 8590983184, i32 4, !6, i32 23, !7}
!6 = !{i32 8, i32 2, i32 1}
!7 = !{i32 16, i32 64, i32 32}
